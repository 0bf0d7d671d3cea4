'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { Debuggee, gradient, squares } = require('./debuggee');

// As editors do it: a new file takes the place of the old.
function save(client, text) {
    fs.writeFileSync(`${client.program}.new`, text);
    fs.renameSync(`${client.program}.new`, client.program);
    client.text = text;
}

const cubes = squares.replace('int square(', '// Cubes now.\n\nint square(').replace('x * x', 'x * x * x');

test('a save runs to the same place, and moves the breakpoints', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.breakAt({ at: 'sum += square', condition: 'i >= 3' });
    await client.move('continue');
    const moved = client.waitForEvent('breakpoint');
    await client.stopAfter(() => save(client, cubes));
    assert.deepEqual([await client.where(), await client.value('ivec2(i, sum)')], ['sum += square(i);', '(3, 9)']);
    assert.equal((await moved).body.breakpoint.line, client.lineOf('sum += square'));
});

test('lines that come with a save are lines of the new text', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.stopAfter(() => {
        save(client, cubes);
        return client.breakAt({ at: 'if (id % 2' });
    });
    await client.move('continue');
    assert.equal(await client.where(), 'if (id % 2 == 1)');
});

test('a compile error is reported, and the session lives until the next save', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares);
    await client.continueTo('if (id % 2');
    const told = client.until('output', (line) => line.category === 'important');
    save(client, cubes.replace('x * x * x', 'nope'));
    await told;
    assert.match(client.output('stderr'), /a.comp:8: error: .*nope/);
    assert.equal(await client.value('sum'), '30');
    assert.equal((await client.breakAt({ at: 'results[id] =' }))[0].verified, false);
    await client.stopAfter(() => save(client, cubes));
    await client.move('continue');
    assert.deepEqual([await client.where(), await client.value('sum')], ['results[id] = sum;', '100']);
});

test('with restartOnSave off, only `reload` reads the file', async (t) => {
    const client = await Debuggee.in(t, 'a.comp', squares, { restartOnSave: false });
    await client.continueTo('if (id % 2');
    save(client, cubes);
    await client.breakAt();
    assert.equal(await client.value('sum'), '30');
    await client.stopAfter(() => client.type('reload'));
    assert.equal(await client.value('sum'), '100');
});

test('the picture follows a save, and a pick moves to its pixel', async (t) => {
    const client = await Debuggee.in(t, 'a.glsl', gradient, { size: [16, 8], pictureEvents: true });
    const before = await client.ask('reticle/picture');
    const png = Buffer.from(before.png, 'base64');
    assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20), before.width], ['PNG', 16, 8, 16]);
    assert.equal(png.toString('base64'), before.png);
    await Promise.all([client.waitForEvent('reticle/changed'), save(client, gradient.replace('0.25', '1.0'))]);
    assert.notEqual((await client.ask('reticle/picture')).png, before.png);

    const picked = client.until('reticle/picked', ({ pixel }) => pixel[0] === 3);
    await client.send('reticle/pick', { pixel: [3, 1] });
    assert.deepEqual((await picked).pixel, [3, 1]);
    assert.equal(await client.value('coord'), '(3.5, 6.5)');
    await assert.rejects(client.send('reticle/pick', { pixel: [16, 0] }), /outside/);
});
