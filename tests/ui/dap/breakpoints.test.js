'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Debuggee, squares } = require('./debuggee');

// The expression at each stop, until an end of the run.
async function valuesAtStops(client, motion, expression, reason = 'breakpoint') {
    const values = [];
    while ((await client.move(motion)).reason === reason) values.push(await client.value(expression));
    return values;
}

test('conditions and hit counts hold in both directions', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    for (const [options, passes] of [
        [{ condition: 'sum > 1' }, ['3', '4']],
        [{ hitCondition: '3' }, ['2']],
        [{ hitCondition: '% 2' }, ['1', '3']],
        [{ condition: 'i != 1', hitCondition: '>= 3' }, ['3', '4']],
    ]) {
        await client.breakAt({ at: 'sum += square', ...options });
        assert.deepEqual(await valuesAtStops(client, 'continue', 'i'), passes);
        assert.deepEqual(await valuesAtStops(client, 'reverseContinue', 'i'), passes.reverse());
    }
});

test('one that cannot be set says why, and spoils no other', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    const placed = await client.breakAt({ at: 'for (', condition: 'nope' }, { at: 'for (', hitCondition: 'x' }, { at: 'x * x' });
    assert.deepEqual(placed.map((one) => one.verified), [false, false, true]);
    assert.match(placed[0].message, /nope/);
    const other = await client.ask('setBreakpoints', { source: { path: '/other/a.comp' }, lines: [9] });
    assert.equal(other.breakpoints[0].verified, false);
    assert.deepEqual((await client.move('continue')).hitBreakpointIds, [placed[2].id]);
});

test('a function breakpoint stops in each call', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    const { breakpoints } = await client.ask('setFunctionBreakpoints', { breakpoints: [{ name: 'square', condition: 'x > 2' }, { name: 'cube' }] });
    assert.deepEqual(breakpoints.map((one) => one.verified), [true, false]);
    assert.deepEqual(await valuesAtStops(client, 'continue', 'x', 'function breakpoint'), ['3', '4']);
});

test('log points print without stopping, the first statement too', async (t) => {
    const client = await Debuggee.of(t);
    await client.launch({ program: client.write('a.comp', squares), stopOnEntry: false });
    await client.breakAt({ at: 'int id', logMessage: 'begin' }, { at: 'x * x', logMessage: '{x}² = {x * x}', hitCondition: '> 3' });
    await Promise.all([client.waitForEvent('terminated'), client.configurationDoneRequest()]);
    assert.equal(client.output('stdout'), 'begin\n3² = 9\n4² = 16\n');
});

test('a data breakpoint stops after each change, and before it going back', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.continueTo('x * x');
    const { variablesReference } = await client.scope('Locals', 1, 1);
    const { dataId } = await client.ask('dataBreakpointInfo', { variablesReference, name: 'sum' });
    assert.equal((await client.ask('dataBreakpointInfo', { name: 'nope' })).dataId, null);
    const { breakpoints } = await client.ask('setDataBreakpoints', { breakpoints: [{ dataId }] });
    assert.equal(breakpoints[0].verified, true);
    assert.deepEqual(await valuesAtStops(client, 'continue', 'sum', 'data breakpoint'), ['1', '5', '14', '30']);
    assert.match(client.output('console'), /sum changes from 5 to 14/);
    assert.equal((await client.move('reverseContinue')).reason, 'data breakpoint');
    const frames = await client.frames();
    assert.deepEqual([frames[0].name, await client.value('sum', frames[1].id)], ['square', '14']);
});

test("the console's break and delete reach the editor", async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    const eventAfter = async (line) => (await Promise.all([client.waitForEvent('breakpoint'), client.type(line)]))[0].body;
    const made = await eventAfter('break 13');
    assert.deepEqual([made.reason, made.breakpoint.line, made.breakpoint.source.path], ['new', 13, client.program]);
    const removed = await eventAfter('delete');
    assert.deepEqual([removed.reason, removed.breakpoint.id], ['removed', made.breakpoint.id]);
    await client.type('break square --hit ">= 5" --log "x is {x}"');
    await client.move('continue');
    assert.equal(client.output('stdout'), 'x is 4\n');
});
