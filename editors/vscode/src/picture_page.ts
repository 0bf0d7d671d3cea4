// The script of the picture's page: it fits the picture to the tab, marks the picked pixel, and reports clicks.

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

(() => {
    const editor = acquireVsCodeApi();
    const element = (id: string) => document.getElementById(id) as HTMLElement;
    const [status, problem, stage, frame, marker] = [
        element('status'), element('problem'), element('stage'), element('frame'), element('marker'),
    ];
    const image = element('picture') as HTMLImageElement;
    let picture: Picture | undefined;
    let picked: Pixel | undefined;
    let hovered: Pixel | undefined;

    function layOut(): void {
        if (!picture) return;
        const { width, height } = picture;
        const scale = Math.min(stage.clientWidth / width, stage.clientHeight / height);
        frame.hidden = false;
        frame.style.width = `${width * scale}px`;
        frame.style.height = `${height * scale}px`;
        marker.hidden = !picked;
        if (picked) {
            marker.style.left = `${(picked[0] + 0.5) * scale}px`;
            marker.style.top = `${(picked[1] + 0.5) * scale}px`;
            marker.style.width = marker.style.height = `${Math.max(scale, 9)}px`;
        }
        status.textContent = [
            `${width}×${height}`,
            picked && `debugging ${picked.join(', ')}`,
            hovered ? `click to debug ${hovered.join(', ')}` : 'click a pixel to debug it',
        ].filter(Boolean).join('  ·  ');
    }

    function inside({ width, height }: Picture, x: number, y: number): Pixel {
        const clamp = (place: number, size: number) => Math.max(0, Math.min(size - 1, Math.floor(place)));
        return [clamp(x, width), clamp(y, height)];
    }

    function pixelUnder({ clientX, clientY }: MouseEvent): Pixel | undefined {
        const { left, top, width, height } = image.getBoundingClientRect();
        return picture && inside(picture, ((clientX - left) / width) * picture.width, ((clientY - top) / height) * picture.height);
    }

    function pick(pixel?: Pixel): void {
        problem.textContent = '';
        if (pixel) editor.postMessage({ kind: 'pick', pixel });
    }

    function hover(pixel?: Pixel): void {
        hovered = pixel;
        layOut();
    }

    const arrows: Record<string, Pixel> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    image.addEventListener('keydown', (event) => {
        const step = arrows[event.key];
        if (!step || !picture) return;
        event.preventDefault();
        pick(inside(picture, (picked?.[0] ?? 0) + step[0], (picked?.[1] ?? 0) + step[1]));
    });
    image.addEventListener('click', (event) => pick(pixelUnder(event)));
    image.addEventListener('mousemove', (event) => hover(pixelUnder(event)));
    image.addEventListener('mouseleave', () => hover(undefined));
    new ResizeObserver(layOut).observe(stage);

    window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
        if (data.kind === 'picture') {
            picture = data.picture;
            image.src = `data:image/png;base64,${picture.png}`;
            problem.textContent = '';
        } else if (data.kind === 'picked') {
            picked = data.pixel;
        } else if (data.kind === 'problem') {
            problem.textContent = data.text;
            status.textContent = '';
        }
        layOut();
    });
    editor.postMessage({ kind: 'ready' });
})();
