'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { test } = require('node:test');
const { Debuggee, reticle, squares } = require('./debuggee');

const framed = (body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;

test('a broken message does not spoil the next', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    const deep = '['.repeat(200_000) + ']'.repeat(200_000);
    for (const bytes of [
        'hello\r\n\r\n', Buffer.alloc(100_000, 0xff), 'Content-Length: -1\r\n\r\n', 'Content-Length: x\r\n\r\n{}',
        'Content-Length: 99999999999999999999\r\n\r\n', `Content-Length: 2${' '.repeat(10_000)}`,
        ...['', '{', '[]', 'null', '{"type":"request"}', '{"type":"request","seq":-5}', '{"type":"event"}', deep].map(framed),
        framed(`{"type":"request","seq":-6,"command":"restart","arguments":{"arguments":{"program":"a","size":${deep}}}}`),
    ]) {
        client.process.stdin.write(bytes);
        assert.equal(await client.value('1 + 1'), '2');
    }
});

test('every request survives wrong arguments, before and after the launch', async (t) => {
    const commands = `attach launch restart setBreakpoints setFunctionBreakpoints setDataBreakpoints dataBreakpointInfo
        next stepIn stepOut stepBack continue reverseContinue pause cancel threads stackTrace scopes variables setVariable
        source loadedSources evaluate completions disassemble reticle/picture reticle/pick unknown`.split(/\s+/);
    const members = `threadId frameId variablesReference sourceReference source breakpoints name expression text line
        column start count startFrame levels requestId pixel format context memoryReference instructionOffset
        instructionCount`.split(/\s+/);
    const wrongs = [null, -1, 1, 1.5, 2 ** 31 - 1, 1e300, '', 'x\0', '\u{1F600}', [], [null], [{ line: 'x' }], {}];
    for (const client of [await Debuggee.of(t), await Debuggee.in(t, 'a.comp', squares, { on: 'emulator' })]) {
        for (const command of commands)
            for (const wrong of wrongs)
                await client.send(command, Object.fromEntries(members.map((name) => [name, wrong]))).catch((error) => {
                    assert.doesNotMatch(error.message, /fault in Reticle/, command);
                });
        assert.ok((await client.ask('threads')).threads.length > 0);
    }
});

test('standard output holds only the protocol, with seq counting from 1', () => {
    const requests = [['initialize', {}], ['launch', { program: 'a.glsl', args: ['--help'] }], ['threads', {}]];
    const input = requests.map(([command, args], seq) => framed(JSON.stringify({ type: 'request', seq: seq + 1, command, arguments: args })));
    const { stdout, status } = spawnSync(reticle, ['dap'], { input: `${input.join('')}Content-Length: 50\r\n\r\n{"cut`, encoding: 'utf8' });
    const bodies = stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1);
    assert.equal(bodies.map(framed).join(''), stdout);
    assert.deepEqual([status, bodies.map((body) => JSON.parse(body).seq)], [0, [1, 2, 3, 4]]);
});

test('a name can neither steer the debug console nor put a link in a notification', async (t) => {
    const client = await Debuggee.of(t);
    const broken = client.write('[a](command:b)\x1b[2J.comp', 'oops');
    await assert.rejects(client.launch({ program: broken }), ({ message }) => message.includes('[a] (command:b)\\x1b[2J.comp'));
    await client.begin({ program: client.write('\x1b[2J.comp', squares), commands: ['thread 0'] });
    await client.stopAfter(async () => client.write('\x1b[2J.comp', `${squares}\n`));
    assert.match(client.output('console'), /Reloaded .*\\x1b\[2J/);
    assert.ok(!client.output('console').includes('\x1b'));
    assert.deepEqual((await client.ask('completions', { text: ']', column: 2 })).targets, []);
});
