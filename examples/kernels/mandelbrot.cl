// Unfused, so that the host can repeat every rounding and expect equal pixels.
#pragma OPENCL FP_CONTRACT OFF

kernel void mandelbrot(global uint *image, float left, float top, float step,
                       uint limit) {
  uint column = get_global_id(0), row = get_global_id(1);
  float cx = left + step * column, cy = top + step * row;

  float x = 0, y = 0;
  uint n = 0;
  for (; n < limit && x * x + y * y <= 4; ++n) {
    float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }

  uint shade = n == limit ? 0 : n * 8;
  uint red = shade < 255 ? shade : 255;
  uint green = red * red >> 8;
  uint blue = n == limit ? 0 : 96 - (red >> 2);
  image[row * (uint)get_global_size(0) + column] =
      0xff000000 | blue << 16 | green << 8 | red;
}
