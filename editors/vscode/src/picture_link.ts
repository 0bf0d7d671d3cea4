// Keeps a page up to date with one debug session's picture, and turns the page's clicks into picks.

export interface AdapterRequests {
    customRequest(command: string, args?: object): PromiseLike<unknown>;
}

export class PictureLink {
    private show?: (message: ToPage) => void;
    private pixel?: Pixel;
    private isDrawing = false;
    private isOutOfDate = false;

    constructor(private readonly adapter: AdapterRequests) {}

    // With no page, nothing is drawn.
    attach(show?: (message: ToPage) => void): void {
        this.show = show;
    }

    onAdapterEvent(event: string, body?: { pixel?: Pixel }): void {
        if (event === 'reticle/changed') {
            void this.draw();
        } else if (event === 'reticle/picked') {
            this.pixel = body?.pixel;
            this.show?.({ kind: 'picked', pixel: this.pixel });
        }
    }

    async onPageMessage(message: FromPage): Promise<void> {
        if (message.kind === 'pick') {
            await this.reporting(() => this.adapter.customRequest('reticle/pick', { pixel: message.pixel }));
        } else {
            this.show?.({ kind: 'picked', pixel: this.pixel });
            await this.draw();
        }
    }

    // Saves can come faster than pictures, so there is one request at a time.
    private async draw(): Promise<void> {
        this.isOutOfDate = true;
        if (this.isDrawing) return;
        this.isDrawing = true;
        while (this.isOutOfDate && this.show) {
            this.isOutOfDate = false;
            await this.reporting(async () => {
                const picture = (await this.adapter.customRequest('reticle/picture')) as Picture;
                this.show?.({ kind: 'picture', picture });
            });
        }
        this.isDrawing = false;
    }

    private async reporting(action: () => PromiseLike<unknown>): Promise<void> {
        try {
            await action();
        } catch (error) {
            this.show?.({ kind: 'problem', text: error instanceof Error ? error.message : String(error) });
        }
    }
}
