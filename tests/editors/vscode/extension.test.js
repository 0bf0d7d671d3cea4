// The compiled extension between the real adapter and a stand-in for VS Code's API.
'use strict';

const assert = require('node:assert/strict');
const { EventEmitter, on } = require('node:events');
const Module = require('node:module');
const path = require('node:path');
const { test } = require('node:test');
const { Debuggee, gradient, reticle, root, squares } = require('../../ui/dap/debuggee');

const folder = path.join(root, 'editors/vscode');
const editor = new EventEmitter();
const listen = (name) => (listener) => editor.on(name, listener);
const registered = { panels: [] };

function createWebviewPanel(type, title) {
    const panel = new EventEmitter();
    const webview = {
        cspSource: 'https://own.test',
        asWebviewUri: (uri) => `https://own.test${uri}`,
        postMessage: (message) => panel.emit('toPage', message),
        onDidReceiveMessage: (listener) => (panel.fromPage = listener),
    };
    const dispose = () => ((panel.isDisposed = true), panel.emit('disposed'));
    registered.panels.push(Object.assign(panel, { title, webview, dispose, onDidDispose: (listener) => panel.on('disposed', listener) }));
    return panel;
}

const vscode = {
    ViewColumn: {},
    Uri: { joinPath: path.join },
    DebugAdapterExecutable: function (...line) { this.line = line; },
    window: { createWebviewPanel },
    workspace: { getConfiguration: () => ({ get: () => `./${path.basename(reticle)}` }) },
    commands: { registerCommand: (name, run) => (registered[name] = run) },
    debug: {
        registerDebugConfigurationProvider: (type, provider) => Object.assign(registered, provider),
        registerDebugAdapterDescriptorFactory: (type, factory) => Object.assign(registered, factory),
        onDidReceiveDebugSessionCustomEvent: listen('event'),
        onDidTerminateDebugSession: listen('terminated'),
    },
};
const load = Module._load;
Module._load = (name, ...rest) => (name === 'vscode' ? vscode : load(name, ...rest));
require(folder).activate({ subscriptions: [], extensionUri: folder });

async function debug(t, name, text, options = {}) {
    const client = await Debuggee.of(t);
    const configuration = registered.resolveDebugConfiguration(undefined, { type: 'reticle', program: client.write(name, text), on: 'emulator', ...options });
    const session = { id: client.folder, type: 'reticle', configuration, customRequest: (...request) => client.ask(...request) };
    for (const event of ['reticle/changed', 'reticle/picked']) client.on(event, ({ body }) => editor.emit('event', { session, event, body }));
    registered.panels.length = 0;
    vscode.debug.activeDebugSession = session;
    await client.begin(configuration);
    return { client, session };
}

async function messageAfter(panel, action, isWanted) {
    const messages = on(panel, 'toPage');
    action();
    for await (const [message] of messages) if (isWanted(message)) return message;
}

const isPicture = ({ kind }) => kind === 'picture';

test('F5 with no configuration debugs the current file with the configured program', () => {
    const workspaceFolder = { uri: { fsPath: path.dirname(reticle) } };
    const { program, request, cwd } = registered.resolveDebugConfiguration(workspaceFolder, {});
    assert.deepEqual([program, request, cwd], ['${file}', 'launch', path.dirname(reticle)]);
    assert.equal(registered.resolveDebugConfiguration(workspaceFolder, { type: 'reticle', cwd: '/else' }).cwd, '/else');
    assert.deepEqual(registered.createDebugAdapterDescriptor({ workspaceFolder }).line, [reticle, ['dap']]);
    assert.throws(() => registered.createDebugAdapterDescriptor({ workspaceFolder: { uri: { fsPath: folder } } }), /reticle.path/);
});

test('the picture opens, follows a save, picks on a click, and closes with the session', async (t) => {
    const { client, session } = await debug(t, '<b>.glsl', gradient, { size: [16, 8] });
    const [panel] = registered.panels;
    assert.match(panel.webview.html, /Content-Security-Policy" content="default-src 'none'/);
    assert.doesNotMatch(panel.webview.html, /<b>|unsafe/);

    const { picture } = await messageAfter(panel, () => panel.fromPage({ kind: 'ready' }), isPicture);
    assert.deepEqual([picture.width, picture.height], [16, 8]);
    const saved = await messageAfter(panel, () => client.write('<b>.glsl', gradient.replace('0.25', '0.5')), isPicture);
    assert.notEqual(saved.picture.png, picture.png);

    await messageAfter(panel, () => panel.fromPage({ kind: 'pick', pixel: [3, 1] }), ({ pixel }) => pixel?.[0] === 3);
    assert.equal(await client.value('coord'), '(3.5, 6.5)');
    const refusal = await messageAfter(panel, () => panel.fromPage({ kind: 'pick', pixel: [99, 0] }), ({ text }) => text);
    assert.match(refusal.text, /outside/);

    editor.emit('terminated', session);
    assert.deepEqual([panel.isDisposed, registered.panels.length], [true, 1]);
});

test('a compute shader opens no picture, and says why when asked', async (t) => {
    await debug(t, 'a.comp', squares);
    assert.equal(registered.panels.length, 0);
    registered['reticle.showPicture']();
    const [panel] = registered.panels;
    assert.match((await messageAfter(panel, () => panel.fromPage({ kind: 'ready' }), ({ text }) => text)).text, /no picture/);
});
