// `reticle dap` as an editor sees it, through the client that VS Code's makers publish for testing adapters.
'use strict';

const { DebugClient } = require('@vscode/debugadapter-testsupport');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const root = path.resolve(__dirname, '../../..');
const reticle = process.env.RETICLE ?? path.join(root, 'build/reticle');
const patience = 120_000;

const squares = `#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Results { int results[]; };
layout(push_constant) uniform Settings { int bias; };
int square(int x) {
    return x * x;
}
void main() {
    int id = int(gl_GlobalInvocationID.x);
    int sum = bias + id;
    // Add the squares.
    for (int i = 0; i < 5; i++) {
        sum += square(i);
    }
    if (id % 2 == 1)
        sum = -sum;
    results[id] = sum;
}
`;

const gradient = `void mainImage(out vec4 color, in vec2 coord) {
    vec2 uv = coord / iResolution.xy;
    float blue = 0.25;
    color = vec4(uv, blue, 1.0);
}
`;

class Debuggee extends DebugClient {
    // It ends with the test.
    static async of(test) {
        const client = new Debuggee(reticle, 'dap', 'reticle', {}, true);
        client.defaultTimeout = patience;
        client.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'reticle dap é-')));
        client.printed = [];
        client.on('output', (event) => client.printed.push(event.body));
        await client.start();
        client.process = client._adapterProcess;
        client.exited = new Promise((resolve) => client.process.on('exit', (code, signal) => resolve(code ?? signal)));
        test.after(async () => {
            client.process.stdin.end();
            const status = await client.exited;
            fs.rmSync(client.folder, { recursive: true });
            if (status !== 0) throw new Error(`the adapter ended with ${status}`);
        });
        return client;
    }

    // Stopped at the entry of a shader.
    static async in(test, name, text, options = {}) {
        const client = await Debuggee.of(test);
        await client.begin({ program: client.write(name, text), ...options });
        return client;
    }

    write(name, text) {
        this.program = path.join(this.folder, name);
        this.text = text;
        fs.writeFileSync(this.program, text);
        return this.program;
    }

    async begin(options, event = 'stopped') {
        const [, , last] = await Promise.all([this.configurationSequence(), this.launch(options), this.waitForEvent(event)]);
        return last.body;
    }

    async ask(command, args) {
        return (await this.send(command, args)).body;
    }

    // Gives the body of the `stopped` event that follows.
    async stopAfter(action) {
        return (await Promise.all([this.waitForEvent('stopped'), action()]))[0].body;
    }

    move(command, threadId = 1, more = {}) {
        return this.stopAfter(() => this.send(command, { threadId, ...more }));
    }

    async frames(threadId = 1) {
        return (await this.ask('stackTrace', { threadId })).stackFrames;
    }

    lineOf(text) {
        return this.text.split('\n').findIndex((line) => line.includes(text)) + 1;
    }

    // The text of the line that runs next, so that no test counts lines.
    async where(threadId = 1) {
        return this.text.split('\n')[(await this.frames(threadId))[0].line - 1].trim();
    }

    async breakAt(...wanted) {
        const breakpoints = wanted.map(({ at, ...rest }) => ({ line: this.lineOf(at), ...rest }));
        return (await this.ask('setBreakpoints', { source: { path: this.program }, breakpoints })).breakpoints;
    }

    async continueTo(at, more = {}) {
        await this.breakAt({ at, ...more });
        await this.move('continue');
        await this.breakAt();
    }

    async value(expression, frameId = undefined, context = 'watch') {
        return (await this.ask('evaluate', { expression, frameId, context })).result;
    }

    type(line) {
        return this.value(line, undefined, 'repl');
    }

    async scope(name, threadId = 1, frame = 0) {
        const { scopes } = await this.ask('scopes', { frameId: (await this.frames(threadId))[frame].id });
        return scopes.find((scope) => scope.name === name);
    }

    async children({ variablesReference }, more = {}) {
        return (await this.ask('variables', { variablesReference, ...more })).variables;
    }

    async valuesIn(parent, more = {}) {
        return Object.fromEntries((await this.children(await parent, more)).map((one) => [one.name, one.value]));
    }

    output(category) {
        return this.printed.filter((line) => line.category === category).map((line) => line.output).join('');
    }

    async until(event, isWanted) {
        return new Promise((resolve) => this.on(event, ({ body }) => isWanted(body) && resolve(body)));
    }
}

module.exports = { Debuggee, gradient, reticle, root, squares };
