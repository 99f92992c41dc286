// No coordinate, layer or sample of an image wraps round to a texel inside it. Each lane puts one of its four
// coordinates outside, by 65536 or by the extent; only the last lane, at (1, 1, 1, 1), is inside. Every texel is 5.
// DEFINE: %{image} =
// DEFINE: %{flags} =
// DEFINE: %{prefix} =
// DEFINE: %{run} = malic --core %core %{flags} %s -o %t.o && \
// DEFINE:   mali-sim %t.o --bind 0=%{image}:5 --bind '1=u32[13]' --bind '2=u32[13]' | FileCheck %s --check-prefix=%{prefix}

// REDEFINE: %{prefix} = ONE
// REDEFINE: %{image} = 1d,r32ui,2
// REDEFINE: %{flags} = -DIMAGE=uimage1D -DAT=p.x
// RUN: %{run}
// REDEFINE: %{image} = buffer,r32ui,2
// REDEFINE: %{flags} = -DIMAGE=uimageBuffer -DAT=p.x
// RUN: %{run}
// ONE: binding0 = 5 15{{$}}
// ONE: binding1 = 0 0 0 5 5 5 5 5 5 5 5 5 5{{$}}
// ONE: binding2 = 0 0 0 1 1 1 1 1 1 1 1 1 1{{$}}

// REDEFINE: %{prefix} = TWO
// REDEFINE: %{image} = 2d,r32ui,2x2
// REDEFINE: %{flags} = -DIMAGE=uimage2D -DAT=p.xy
// RUN: %{run}
// REDEFINE: %{image} = 1d_array,r32ui,2x1x2
// REDEFINE: %{flags} = -DIMAGE=uimage1DArray -DAT=p.xy
// RUN: %{run}
// TWO: binding0 = 5 5 5 12{{$}}
// TWO: binding1 = 0 0 0 0 0 0 5 5 5 5 5 5 5{{$}}
// TWO: binding2 = 0 0 0 0 0 0 1 1 1 1 1 1 1{{$}}

// REDEFINE: %{prefix} = THREE
// REDEFINE: %{image} = 3d,r32ui,2x2x2
// REDEFINE: %{flags} = -DIMAGE=uimage3D -DAT=p.xyz
// RUN: %{run}
// REDEFINE: %{image} = 2d_array,r32ui,2x2x2
// REDEFINE: %{flags} = -DIMAGE=uimage2DArray -DAT=p.xyz
// RUN: %{run}
// REDEFINE: %{image} = 2d,r32ui,2x2,samples=2
// REDEFINE: %{flags} = -DIMAGE=uimage2DMS -DAT=p.xy,p.z
// RUN: %{run}
// THREE: binding0 = 5 5 5 5 5 5 5 9{{$}}
// THREE: binding1 = 0 0 0 0 0 0 0 0 0 5 5 5 5{{$}}
// THREE: binding2 = 0 0 0 0 0 0 0 0 0 1 1 1 1{{$}}

// REDEFINE: %{prefix} = FOUR
// REDEFINE: %{image} = 2d_array,r32ui,2x2x2,samples=2
// REDEFINE: %{flags} = -DIMAGE=uimage2DMSArray -DAT=p.xyz,p.w
// RUN: %{run}
// FOUR: binding0 = 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 6{{$}}
// FOUR: binding1 = 0 0 0 0 0 0 0 0 0 0 0 0 5{{$}}
// FOUR: binding2 = 0 0 0 0 0 0 0 0 0 0 0 0 1{{$}}
#version 450
layout(local_size_x = 13) in;
layout(binding = 0, r32ui) uniform IMAGE image;
layout(binding = 1) buffer Loaded { uint loaded[]; };
layout(binding = 2) buffer Counted { uint counted[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  int outside = i % 3 == 0 ? 65537 : i % 3 == 1 ? -2147483647 : 2;
  ivec4 p = mix(ivec4(1), ivec4(outside), equal(uvec4(0, 1, 2, 3), uvec4(i / 3)));
  loaded[i] = imageLoad(image, AT).x;
  barrier();
  if (loaded[i] == 0)
    imageStore(image, AT, uvec4(99));
  counted[i] = uint(imageAtomicAdd(image, AT, 1u) != 0);
}
