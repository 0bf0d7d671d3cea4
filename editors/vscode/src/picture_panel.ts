// The editor tab that holds a session's picture. Its HTML is fixed: all that a session says reaches the page
// as messages, and is shown as text.
import * as path from 'path';
import * as vscode from 'vscode';
import { PictureLink } from './picture_link';

function pageOf(webview: vscode.Webview, extension: vscode.Uri): string {
    const address = (...parts: string[]) => webview.asWebviewUri(vscode.Uri.joinPath(extension, ...parts)).toString();
    const own = webview.cspSource;
    return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src ${own}; script-src ${own}">
<link rel="stylesheet" href="${address('page', 'picture.css')}">
</head>
<body>
<p id="status" role="status">Drawing…</p>
<p id="problem" role="alert"></p>
<div id="stage">
<div id="frame" hidden><img id="picture" tabindex="0" draggable="false" alt="The shader's picture"><div id="marker" hidden></div></div>
</div>
<script src="${address('out', 'picture_page.js')}"></script>
</body>
</html>`;
}

export class PicturePanel {
    readonly link: PictureLink;
    private panel?: vscode.WebviewPanel;

    constructor(
        private readonly session: vscode.DebugSession,
        private readonly extension: vscode.Uri,
    ) {
        this.link = new PictureLink(session);
    }

    open(): void {
        if (this.panel) {
            this.panel.reveal();
            return;
        }
        const panel = vscode.window.createWebviewPanel(
            'reticle.picture',
            `Picture: ${path.basename(String(this.session.configuration.program))}`,
            { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
            { enableScripts: true, localResourceRoots: ['page', 'out'].map((name) => vscode.Uri.joinPath(this.extension, name)) },
        );
        this.panel = panel;
        this.link.attach((message) => void panel.webview.postMessage(message));
        panel.webview.onDidReceiveMessage((message: FromPage) => this.link.onPageMessage(message));
        panel.onDidDispose(() => {
            this.panel = undefined;
            this.link.attach(undefined);
        });
        panel.webview.html = pageOf(panel.webview, this.extension);
    }

    dispose(): void {
        this.panel?.dispose();
    }
}
