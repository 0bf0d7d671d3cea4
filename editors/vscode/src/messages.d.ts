// What the extension and the picture's page send each other.

type Pixel = [x: number, y: number];

interface Picture {
    width: number;
    height: number;
    png: string; // In base64.
}

type ToPage =
    | { kind: 'picture'; picture: Picture }
    | { kind: 'picked'; pixel?: Pixel }
    | { kind: 'problem'; text: string };

type FromPage = { kind: 'ready' } | { kind: 'pick'; pixel: Pixel };
