// The packaged extension in VS Code itself: code-server on loopback, driven through Chromium.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync, spawn } = require('node:child_process');
const { on, once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const { chromium } = require('playwright-core');
const { gradient, reticle } = require('../../ui/dap/debuggee');

function writeWorkspace(folder) {
    const launch = { type: 'reticle', request: 'launch', name: 'Pixel', program: 'a.glsl', size: [16, 8] };
    const settings = { 'telemetry.telemetryLevel': 'off', 'git.enabled': false, 'npm.fetchOnlinePackageInfo': false, 'json.schemaDownload.enable': false, 'workbench.startupEditor': 'none', 'chat.disableAIFeatures': true, 'workbench.secondarySideBar.defaultVisibility': 'hidden', 'extensions.autoCheckUpdates': false };
    for (const [name, text] of Object.entries({
        'project/a.glsl': gradient,
        'project/.vscode/launch.json': JSON.stringify({ configurations: [launch] }),
        'data/User/settings.json': JSON.stringify(settings),
        'data/Machine/settings.json': JSON.stringify({ ...settings, 'reticle.path': reticle }),
        'config.yaml': 'auth: none',
    })) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), text);
    }
}

async function startEditor(t, folder) {
    const own = ['--config', `${folder}/config.yaml`, '--user-data-dir', `${folder}/data`, '--extensions-dir', `${folder}/extensions`];
    // The test needs no network, so the gallery is off, as are the settings that would use one.
    const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
    execFileSync('code-server', [...own, '--install-extension', process.env.RETICLE_VSIX], { env });
    const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust'];
    const server = spawn('code-server', [...own, ...quiet, '--bind-addr', '127.0.0.1:0'], { env, detached: true });
    t.after(async () => {
        process.kill(-server.pid);
        await once(server, 'exit');
        fs.rmSync(folder, { recursive: true, maxRetries: 10 });
    });
    for await (const [bytes] of on(server.stdout, 'data')) {
        const address = /listening on (http:\S+)/.exec(bytes);
        if (address) return address[1];
    }
}

test('F5, stepping both ways, a click on the picture, and a save', { timeout: 600_000 }, async (t) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'reticle-vscode-'));
    writeWorkspace(folder);
    const address = await startEditor(t, folder);
    const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    const browser = await chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    t.after(() => browser.close());
    page.setDefaultTimeout(120_000);
    const local = (name, value) => page.locator('.debug-variables .expression', { hasText: name }).filter({ hasText: value }).waitFor();

    try {
        await page.goto(`${address}?folder=${folder}/project`);
        await page.getByRole('treeitem', { name: 'a.glsl' }).dblclick();
        await page.locator('.view-line', { hasText: 'mainImage' }).waitFor();
        await page.keyboard.press('Control+Shift+D');
        await page.locator('.start-debug-action-item', { hasText: 'Pixel' }).waitFor();
        await page.keyboard.press('F5');
        await page.getByRole('tab', { name: 'Picture: a.glsl' }).waitFor();
        await local('coord', '(8.5, 3.5)');
        await page.keyboard.press('F10');
        await local('uv', '(0.53125, 0.4375)');
        await page.getByRole('button', { name: 'Step Back' }).click();
        await page.locator('.debug-variables .expression', { hasText: 'uv' }).waitFor({ state: 'detached' });

        const view = page.frameLocator('iframe.webview').frameLocator('#active-frame');
        const picture = view.locator('#picture');
        await view.getByText('debugging 8, 4').waitFor();
        const { width, height } = await picture.boundingBox();
        await picture.click({ position: { x: (3.5 / 16) * width, y: (1.5 / 8) * height } });
        await local('coord', '(3.5, 6.5)');
        await view.getByText('debugging 3, 1').waitFor();

        const before = await picture.getAttribute('src');
        fs.writeFileSync(`${folder}/project/a.glsl`, gradient.replace('0.25', '1.0'));
        await view.locator(`#picture:not([src="${before}"])`).waitFor();
        const blue = await picture.evaluate(async (image) => {
            await image.decode();
            const canvas = new OffscreenCanvas(1, 1).getContext('2d');
            canvas.drawImage(image, 0, 0);
            return canvas.getImageData(0, 0, 1, 1).data[2];
        });
        assert.equal(blue, 255);

        const markup = '<img src=x onerror=alert(1)>';
        await picture.evaluate((image, text) => window.dispatchEvent(new MessageEvent('message', { data: { kind: 'problem', text } })), markup);
        assert.equal(await view.locator('#problem').textContent(), markup);
        await picture.press('ArrowRight');
        await local('coord', '(4.5, 6.5)');
    } finally {
        if (process.env.RETICLE_SCREENSHOT) await page.screenshot({ path: process.env.RETICLE_SCREENSHOT });
    }
});
