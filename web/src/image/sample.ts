import { typedRandom } from 'ndwindow/utils';

const [WIDTH, HEIGHT] = [600, 400];
const SPECKLED_SHARE = 0.007;
type Pen = OffscreenCanvasRenderingContext2D;

function fillShape(pen: Pen, color: string, trace: () => void): void {
  pen.fillStyle = color;
  pen.beginPath();
  trace();
  pen.fill();
}

function drawSky(pen: Pen): void {
  const sky = pen.createLinearGradient(0, 0, 0, 300);
  ['#3d4db7', '#a667b8', '#f58a7c', '#ffd48a'].forEach((color, i) => sky.addColorStop(i / 3, color));
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  fillShape(pen, '#fff4cf', () => pen.arc(410, 215, 52, 0, 2 * Math.PI));
}

function drawRidge(pen: Pen, color: string, i: number): void {
  fillShape(pen, color, () => {
    pen.moveTo(0, HEIGHT);
    for (let x = 0; x <= WIDTH; x += 4) {
      pen.lineTo(x, 275 + 38 * i - 44 * Math.abs(Math.sin(x / (95 + 30 * i) + 2 * i)) + 7 * Math.sin(x / 19 + i));
    }
    pen.lineTo(WIDTH, HEIGHT);
  });
}

function drawBalloon(pen: Pen, x: number, y: number, radius: number, colors: string[]): void {
  [1, 0.72, 0.42, 0.14].forEach((share, i) => {
    fillShape(pen, colors[i % 2], () => {
      pen.ellipse(x, y, radius * share, radius, 0, 0.8 * Math.PI, 0.2 * Math.PI);
      pen.lineTo(x + 0.2 * radius * share, y + 1.3 * radius);
      pen.lineTo(x - 0.2 * radius * share, y + 1.3 * radius);
    });
  });
  fillShape(pen, '#3a2340', () => pen.rect(x - 0.16 * radius, y + 1.42 * radius, 0.32 * radius, 0.24 * radius));
}

/** A landscape with detail at its corner, to tell the boundaries apart, and speckles for the median to remove. */
export function sampleImage(): ImageData {
  const pen = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')!;
  drawSky(pen);
  ['#c56a92', '#85488a', '#4b3274', '#232250'].forEach((color, i) => drawRidge(pen, color, i));
  drawBalloon(pen, 40, 38, 32, ['#ff5d73', '#fff1dc']);
  drawBalloon(pen, 215, 120, 46, ['#20c4b0', '#ffe27a']);
  drawBalloon(pen, 560, 62, 24, ['#ffb238', '#6a3fa0']);
  const image = pen.getImageData(0, 0, WIDTH, HEIGHT);
  typedRandom('float32', [WIDTH * HEIGHT], { seed: 1 }).data.forEach((luck, pixel) => {
    if (luck < SPECKLED_SHARE) image.data.fill(pixel % 3 === 0 ? 0 : 255, 4 * pixel, 4 * pixel + 3);
  });
  return image;
}
