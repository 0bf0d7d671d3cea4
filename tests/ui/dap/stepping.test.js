'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Debuggee, gradient, squares } = require('./debuggee');

// It runs for minutes, and no test waits for its end.
const endless = `#version 450
void main() {
    uint n = 0;
    while (n != 1u)
        n += 2u;
}
`;
const unlimited = { maxSteps: 1e15 };

test('stepping back retraces the steps forward, with their values', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares, { thread: [1] });
    const look = async () => [await client.where(), await client.valuesIn(client.scope('Locals'))];
    const seen = [await look()];
    while ((await client.move('next')).reason === 'step') seen.push(await look());
    assert.equal(seen.length, 2 + 6 + 5 + 3);
    assert.deepEqual(seen.at(-1), ['results[id] = sum;', { id: '1', sum: '-31' }]);
    for (const earlier of seen.reverse()) {
        await client.move('stepBack');
        assert.deepEqual(await look(), earlier);
    }
    assert.equal((await client.move('stepBack')).reason, 'entry');
});

test('stepIn enters a call, and stepOut shows its result', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.continueTo('sum += square', { condition: 'i == 3' });
    await client.move('stepIn');
    const frames = await client.frames();
    assert.deepEqual(frames.map(({ name, line }) => [name, line]), [['square', 6], ['main', 13]]);
    assert.deepEqual(await client.ask('stackTrace', { threadId: 1, startFrame: 1, levels: 5 }), { stackFrames: [frames[1]], totalFrames: 2 });
    // Looking at the caller must not change where the step starts.
    assert.equal(await client.value('sum', frames[1].id), '5');
    await client.move('stepOut');
    assert.equal((await client.valuesIn(client.scope('Locals')))['(returned)'], '9');
});

test('the end shows the outputs, and can be left backwards or by continuing', async (t) => {
    const client = await Debuggee.in(t, 'a.glsl', gradient, { size: [2, 2], pixel: [1, 0] });
    assert.equal((await client.move('continue')).reason, 'end');
    assert.deepEqual(await client.valuesIn(client.scope('Outputs')), { color: '(0.75, 0.75, 0.25, 1)' });
    assert.equal((await client.move('next')).reason, 'end');
    assert.equal((await client.move('reverseContinue')).reason, 'entry');
    await client.move('continue');
    const [exit] = await Promise.all([client.waitForEvent('exited'), client.waitForEvent('terminated'), client.continueRequest({ threadId: 1 })]);
    assert.equal(exit.body.exitCode, 0);
});

test('the step limit names the loop', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', endless, { maxSteps: 1000 });
    const stop = await client.move('continue');
    assert.equal(stop.reason, 'exception');
    assert.match(stop.text, /a.comp:4/);
});

test('a long run lists its threads, pauses, and is cancelled', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', endless, unlimited);
    await client.continueRequest({ threadId: 1 });
    assert.equal((await client.ask('threads')).threads.length, 1);
    assert.equal((await client.move('pause')).reason, 'pause');
    const { request_seq: requestId } = await client.continueRequest({ threadId: 1 });
    assert.equal((await client.stopAfter(() => client.send('cancel', { requestId }))).reason, 'pause');
});

test('cancel ends a long command, and drops a request that waits', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', endless, unlimited);
    const first = client.sequence;
    const answers = [client.type('trace'), client.value('1')].map((answer) => assert.rejects(answer, /^Error: cancelled$/));
    await client.send('cancel', { requestId: first + 1 });
    await client.send('cancel', { requestId: first });
    await Promise.all(answers);
    assert.equal(await client.where(), 'uint n = 0;');
});

test('a breakpoint that is set during a run stops it', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', endless, unlimited);
    await client.continueRequest({ threadId: 1 });
    assert.equal((await client.stopAfter(() => client.breakAt({ at: 'n += 2u' }))).reason, 'breakpoint');
});

test('it exits when the client leaves during a run', async (t) => {
    for (const leave of [(client) => client.disconnectRequest(), (client) => client.process.stdin.end()]) {
        const client = await Debuggee.in(t, 'a.comp', endless, unlimited);
        await client.continueRequest({ threadId: 1 });
        await leave(client);
        assert.equal(await client.exited, 0);
    }
});

test('lanes are threads, each with its own values', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares, { thread: [1] });
    const { threads } = await client.ask('threads');
    assert.deepEqual(threads.map(({ id, name }) => `${id}: ${name}`), ['1: Thread 1, 0, 0', '2: Thread 0, 0, 0', '3: Thread 2, 0, 0', '4: Thread 3, 0, 0']);
    await client.continueTo('sum = -sum');
    assert.equal(await client.where(4), 'sum = -sum;');
    assert.deepEqual(await client.valuesIn(client.scope('Locals', 4)), { id: '3', sum: '33' });
    const [elsewhere] = await client.frames(3);
    assert.deepEqual([elsewhere.source, elsewhere.presentationHint], [undefined, 'label']);
    await assert.rejects(client.value('sum', elsewhere.id), /Thread 2, 0, 0 does not run this statement/);
});

test('stepping another lane follows its own path, and keeps the numbers', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares, { thread: [1] });
    const { threads } = await client.ask('threads');
    await client.continueTo('if (id % 2');
    assert.equal((await client.move('next', 3)).threadId, 3);
    assert.deepEqual([await client.where(3), await client.value('sum')], ['results[id] = sum;', '32']);
    assert.deepEqual((await client.ask('threads')).threads, threads);
    assert.equal((await client.move('stepBack', 1)).threadId, 1);
    assert.equal(await client.where(), 'sum = -sum;');
    await assert.rejects(client.nextRequest({ threadId: 5 }), /no thread 5/);
});

test('instructions are listed around the current one, and stepped both ways', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.continueTo('x * x');
    const pointer = async () => (await client.frames())[0].instructionPointerReference;
    const memoryReference = await pointer();
    const { instructions } = await client.ask('disassemble', { memoryReference, instructionOffset: -1000, instructionCount: 1004 });
    assert.deepEqual([instructions.length, instructions[0].presentationHint], [1004, 'invalid']);
    const ahead = instructions.slice(1000);
    assert.deepEqual(ahead.map((one) => /Op\w+/.exec(one.instruction)[0]), ['OpLoad', 'OpLoad', 'OpIMul', 'OpReturnValue']);
    assert.deepEqual([ahead[0].address, ahead[2].line, ahead[2].location.path], [memoryReference, 6, client.program]);
    for (const [motion, index] of [['stepIn', 1], ['next', 2], ['stepBack', 1]]) {
        await client.move(motion, 1, { granularity: 'instruction' });
        assert.equal(await pointer(), ahead[index].address);
    }
});
