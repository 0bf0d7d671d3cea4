'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { Debuggee, gradient, reticle, root, squares } = require('./debuggee');

test('a pixel stops on entry, as thread 1', async (t) => {
    const client = await Debuggee.of(t);
    const program = client.write('a.glsl', gradient);
    await Promise.all([
        client.configurationSequence(),
        client.launch({ program, size: [160, 90], pixel: [80, 45] }),
        client.assertStoppedLocation('entry', { path: program, line: 2 }),
    ]);
    assert.equal(await client.value('coord'), '(80.5, 44.5)');
    assert.deepEqual((await client.ask('threads')).threads[0], { id: 1, name: 'Pixel 80, 45' });
});

test("the client's own scenario hits a breakpoint, even on the first statement", async (t) => {
    for (const line of [2, 4]) {
        const client = await Debuggee.of(t);
        const program = client.write('a.glsl', gradient);
        await client.hitBreakpoint({ program, stopOnEntry: false }, { path: program, line });
    }
});

test('configuration may come before the launch', async (t) => {
    const client = await Debuggee.of(t);
    const program = client.write('a.comp', squares);
    await Promise.all([client.waitForEvent('initialized'), client.initializeRequest()]);
    const [early] = await client.breakAt({ at: '// Add' });
    assert.equal(early.verified, false);
    await client.configurationDoneRequest();
    const changed = client.waitForEvent('breakpoint');
    const stop = await client.stopAfter(() => client.launchRequest({ program, stopOnEntry: false }));
    const { id, verified, line } = (await changed).body.breakpoint;
    assert.deepEqual([id, verified, line], [early.id, true, client.lineOf('for (')]);
    assert.deepEqual([stop.reason, stop.hitBreakpointIds], ['breakpoint', [early.id]]);
});

test('a run with nowhere to stop prints its outputs and terminates', async (t) => {
    const client = await Debuggee.of(t);
    const program = client.write('a.glsl', gradient);
    await client.begin({ program, size: [2, 2], pixel: [0, 0], stopOnEntry: false }, 'terminated');
    assert.match(client.output('console'), /color = \(0.25, 0.75, 0.25, 1\)/);
});

test('source options reach the shader, with paths from cwd', async (t) => {
    const client = await Debuggee.of(t);
    fs.mkdirSync(path.join(client.folder, 'lib'));
    client.write('lib/k.glsl', 'const int k = K + 1;\n');
    client.write('data.raw', Buffer.from(new Int32Array([5, 6, 7, 8, 9, 10, 11, 12]).buffer));
    client.write('a.comp', squares.replace('int square', '#include "k.glsl"\nint square').replace('bias + id', 'k + L'));
    await client.begin({
        program: 'a.comp', cwd: client.folder, thread: [6, 0, 0], groups: [2], include: ['lib'],
        defines: { K: 40 }, set: { bias: -3 }, buffer: { 0: 'data.raw' }, args: ['-D', 'L=1'],
    });
    await client.continueTo('for (');
    assert.equal(await client.value('ivec4(id, bias, sum, results[id])'), '(6, -3, 42, 11)');
});

test('a vertex is picked in the draw that `at` names', async (t) => {
    const client = await Debuggee.of(t);
    const program = path.join(root, 'shaders/scene/scene.toml');
    await client.begin({ program, size: [32, 18], on: 'emulator', at: 'commands/cb0/re1/draw2', vertex: 2 });
    assert.equal((await client.ask('threads')).threads[0].name, 'Vertex 2');
    assert.match(await client.type('status'), /re1\/draw2/);
});

test('a launch that fails says why, and another may follow', async (t) => {
    const client = await Debuggee.of(t);
    await client.initializeRequest();
    const broken = client.write('bad.glsl', gradient.replace('0.25', 'nope'));
    const program = client.write('a.glsl', gradient);
    for (const [options, message] of [
        [{ program: broken }, /bad.glsl:3: error: .*nope/],
        [{}, /'program' is missing/],
        [{ program: `${program}.not` }, /No such file/],
        [{ program, pixel: [1] }, /'pixel' takes \[x, y\]/],
        [{ program, pixel: [1, 1], vertex: 0 }, /only one of/],
        [{ program, pixel: [9, 0], size: [8, 8] }, /outside/],
        [{ program, stopOnEntry: 'yes' }, /'stopOnEntry' must be true or false/],
        [{ program, args: ['--help'] }, /not --help/],
    ])
        await assert.rejects(client.launchRequest(options), message);
    await client.launchRequest({ program });
    assert.equal((await client.stopAfter(() => client.configurationDoneRequest())).reason, 'entry');
});

test('lines count from 0 and paths are URIs for a client that asks', async (t) => {
    const client = await Debuggee.of(t);
    const uri = pathToFileURL(client.write('a.glsl', gradient)).href;
    await client.initializeRequest({ adapterID: 'reticle', linesStartAt1: false, columnsStartAt1: false, pathFormat: 'uri' });
    await client.launchRequest({ program: uri, stopOnEntry: false });
    const { breakpoints } = await client.ask('setBreakpoints', { source: { path: uri }, breakpoints: [{ line: 3 }] });
    assert.equal(breakpoints[0].line, 3);
    await client.stopAfter(() => client.configurationDoneRequest());
    const [{ line, column, source }] = await client.frames();
    assert.deepEqual([line, column, source.path, await client.value('blue')], [3, 0, uri, '0.25']);
});

test('a source that lies only in a trace goes by reference', async (t) => {
    const client = await Debuggee.of(t);
    const trace = path.join(client.folder, 'a.rtrace');
    execFileSync(reticle, ['render', client.write('a.comp', squares), '-o', trace, '--on', 'emulator']);
    fs.rmSync(client.program);
    await client.begin({ program: trace });
    const [{ source }] = await client.frames();
    assert.equal(source.path, undefined);
    assert.equal((await client.ask('source', { source, sourceReference: source.sourceReference })).content, squares);
    assert.deepEqual((await client.ask('loadedSources')).sources, [source]);
    await client.ask('setBreakpoints', { source, breakpoints: [{ line: client.lineOf('x * x') }] });
    await client.move('continue');
    assert.equal(await client.where(), 'return x * x;');
});

test('a module with no source is stepped as decompiled GLSL', async (t) => {
    const client = await Debuggee.of(t);
    const module = path.join(client.folder, 'a.spv');
    execFileSync('glslangValidator', ['-V', client.write('a.comp', squares), '-o', module]);
    await client.begin({ program: module });
    const [{ source }] = await client.frames();
    client.text = (await client.ask('source', { source, sourceReference: source.sourceReference })).content;
    await client.ask('setBreakpoints', { source, breakpoints: [{ line: client.lineOf('x * x'), hitCondition: '4' }] });
    await client.move('continue');
    assert.deepEqual([await client.where(), await client.value('x')], ['return x * x;', '3']);
});

test('restart starts again with new arguments and the same breakpoints', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.breakAt({ at: 'results[id] =' });
    await client.move('continue');
    assert.equal((await client.stopAfter(() => client.restartRequest())).reason, 'entry');
    const changed = { program: client.program, thread: [1], stopOnEntry: false };
    await client.stopAfter(() => client.restartRequest({ arguments: changed }));
    assert.equal(await client.value('sum'), '-31');
});
