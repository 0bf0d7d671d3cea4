'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Debuggee, squares } = require('./debuggee');

const structured = `#version 450
struct Light { vec3 color; mat2 turn; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(binding = 0) uniform Scene { vec2 gain; };
float counter = 2.0;
void main() {
    Light light = Light(vec3(1, 2, 3), mat2(4, 5, 6, 7));
    float unset, p = 0.5, next = 3.0;
    int mask = 255;
    result = vec4(light.color * counter, gain.x + uv.x);
}
`;

async function inStructured(t) {
    const client = await Debuggee.in(t, 'a.frag', structured, { size: [4, 4], pixel: [1, 1], set: { gain: [1, 2] } });
    await client.continueTo('result =');
    return client;
}

test('each variable lies in the scope of its kind', async (t) => {
    const client = await inStructured(t);
    const namesIn = async (scope) => Object.keys(await client.valuesIn(client.scope(scope)));
    assert.deepEqual(await namesIn('Locals'), ['light', 'unset', 'p', 'next', 'mask']);
    assert.deepEqual(await namesIn('Inputs'), ['uv']);
    assert.deepEqual(await client.valuesIn(client.scope('Outputs')), { result: '<uninitialized>' });
    assert.deepEqual(await client.valuesIn(client.scope('Uniforms')), { gain: '(1, 2)' });
    assert.deepEqual(await namesIn('Globals'), ['counter']);
});

test('a struct opens down to its numbers, each with an expression', async (t) => {
    const client = await inStructured(t);
    const locals = await client.scope('Locals');
    let part = locals;
    for (const name of ['light', 'turn', '[1]', 'x']) part = (await client.children(part)).find((one) => one.name === name);
    assert.deepEqual([part.value, part.type, part.evaluateName, part.variablesReference], ['6', 'float', 'light.turn[1].x', 0]);
    assert.equal((await client.valuesIn(locals, { format: { hex: true } })).mask, '0xff');
    const sum = await client.ask('evaluate', { expression: 'light.color + 1.0', context: 'hover' });
    assert.equal(await client.value((await client.children(sum))[2].evaluateName), '4');
    await client.move('stepBack');
    await assert.rejects(client.children(locals), /at this stop/);
});

test('a large buffer comes in pages', async (t) => {
    const client = await Debuggee.of(t);
    const data = client.write('data.raw', Buffer.from(Int32Array.from({ length: 100_000 }, (_, i) => 3 * i).buffer));
    await client.begin({ program: client.write('a.comp', squares), buffer: { Results: data } });
    const [results] = await client.children(await client.scope('Buffers'));
    assert.equal(results.indexedVariables, 100_000);
    const page = (start) => client.valuesIn(results, { filter: 'indexed', start, count: 2 });
    assert.deepEqual(await page(199), { '[199]': '597', '[200]': '600' });
    assert.deepEqual(await page(99_999), { '[99999]': '299997' });
    assert.deepEqual(await client.children(results, { filter: 'named' }), []);
});

test('a uniform can be set, and a local cannot', async (t) => {
    const client = await inStructured(t);
    const set = async (scope, name, value) => client.ask('setVariable', { variablesReference: (await client.scope(scope)).variablesReference, name, value });
    await assert.rejects(set('Locals', 'p', '1'), /cannot be changed/);
    await client.stopAfter(async () => assert.equal((await set('Uniforms', 'gain', '(8, 9)')).value, '(8, 9)'));
    assert.deepEqual([await client.value('gain.y'), (await client.frames())[0].line], ['9', client.lineOf('result =')]);
});

test('the console takes expressions and commands, and tells them apart', async (t) => {
    const client = await inStructured(t);
    for (const [line, result] of [['p', '0.5'], ['p * 4.0', '2'], ['next', '3'], ['step(0.0, p)', '1']])
        assert.equal(await client.type(line), result);
    assert.match(await client.type('p mask'), /mask = 255/);
    assert.match(await client.type('backtrace'), /main at .*a.frag:11/);
    await assert.rejects(client.type('d'), /no variable 'd'/);
    await assert.rejects(client.type('assert p > 1.0'), /p > 1.0 is false/);
    await assert.rejects(client.value('continue', undefined, 'hover'));
    assert.equal((await client.stopAfter(() => client.type('> next'))).reason, 'end');
});

test('a command that moves or picks sends a stop, and no other does', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    let stops = 0;
    client.on('stopped', () => stops++);
    await client.type('locals');
    await client.stopAfter(() => client.type('seek 2'));
    assert.match(await client.where(), /^for/);
    await client.stopAfter(() => client.type('thread 3'));
    assert.equal((await client.ask('threads')).threads[0].name, 'Thread 3, 0, 0');
    await client.stopAfter(() => client.type('go ..'));
    assert.deepEqual([await client.frames(), stops], [[], 3]);
    await assert.rejects(client.nextRequest({ threadId: 1 }), /no invocation is picked/);
});

test('completions offer variables, members and commands', async (t) => {
    const client = await inStructured(t);
    const complete = async (text, column = text.length + 1) => (await client.ask('completions', { text, column })).targets;
    assert.deepEqual(await complete('1.0 + light.co + 2', 15), [{ label: 'color', type: 'variable', start: 13, length: 2 }]);
    assert.deepEqual((await complete('print ma')).map((one) => one.label), ['mask']);
    const labels = (await complete('co')).map((one) => one.label);
    assert.ok(labels.includes('counter') && labels.includes('continue'));
});
