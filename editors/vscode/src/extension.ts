// Starts `reticle dap` for each debug session, and gives the session a picture.
import * as fs from 'fs';
import * as path from 'path';
import * as vscode from 'vscode';
import { PicturePanel } from './picture_panel';

// F5 with no launch.json gives an empty configuration, which means the file in the editor.
function completed(folder: vscode.WorkspaceFolder | undefined, given: vscode.DebugConfiguration): vscode.DebugConfiguration {
    const launch = given.type ? given : { ...given, type: 'reticle', request: 'launch', name: 'Debug this shader', program: '${file}' };
    // A click on the picture needs the session, even when its run has stopped nowhere.
    return { cwd: folder?.uri.fsPath, stopAtEnd: true, ...launch, pictureEvents: true };
}

function isProgram(file: string): boolean {
    try {
        fs.accessSync(file, fs.constants.X_OK);
        return fs.statSync(file).isFile();
    } catch {
        return false;
    }
}

// When it cannot start an adapter, VS Code itself gives no reason.
function programFor(folder: vscode.WorkspaceFolder | undefined): string {
    const program = vscode.workspace.getConfiguration('reticle', folder).get('path', 'reticle');
    const places = program.includes('/') ? [folder?.uri.fsPath ?? '.'] : (process.env.PATH ?? '').split(path.delimiter);
    const found = places.map((place) => path.resolve(place, program)).find(isProgram);
    if (!found) throw new Error(`Cannot find the program '${program}'. Give its place in the setting reticle.path.`);
    return found;
}

export function activate(context: vscode.ExtensionContext): void {
    const panels = new Map<string, PicturePanel>();
    const launched = new Set<string>();

    function panelOf(session: vscode.DebugSession): PicturePanel {
        const panel = panels.get(session.id) ?? new PicturePanel(session, context.extensionUri);
        panels.set(session.id, panel);
        return panel;
    }

    function onEvent({ session, event, body }: vscode.DebugSessionCustomEvent): void {
        if (session.type !== 'reticle') return;
        panelOf(session).link.onAdapterEvent(event, body);
        // Only the first time, so that a tab that the user closed stays closed.
        if (event === 'reticle/changed' && !launched.has(session.id)) {
            launched.add(session.id);
            if (body.hasPicture && session.configuration.showPicture !== false) panelOf(session).open();
        }
    }

    context.subscriptions.push(
        vscode.debug.registerDebugConfigurationProvider('reticle', { resolveDebugConfiguration: completed }),
        vscode.debug.registerDebugAdapterDescriptorFactory('reticle', {
            createDebugAdapterDescriptor: (session) => new vscode.DebugAdapterExecutable(programFor(session.workspaceFolder), ['dap']),
        }),
        vscode.debug.onDidReceiveDebugSessionCustomEvent(onEvent),
        vscode.debug.onDidTerminateDebugSession(({ id }) => {
            panels.get(id)?.dispose();
            panels.delete(id);
            launched.delete(id);
        }),
        vscode.commands.registerCommand('reticle.showPicture', () => {
            const session = vscode.debug.activeDebugSession;
            if (session?.type === 'reticle') panelOf(session).open();
        }),
    );
}
