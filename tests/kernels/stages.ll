; A PAL pipeline whose stages differ in wave size. LLVM gives the sizes as bits of registers.
define amdgpu_vs float @vertex(float %x) "target-features"="+wavefrontsize32" {
  %less = fcmp olt float %x, 1.0
  %y = select i1 %less, float %x, float 2.0
  ret float %y
}

define amdgpu_ps float @pixel(float %x) "target-features"="+wavefrontsize64" {
  %less = fcmp olt float %x, 1.0
  %y = select i1 %less, float %x, float 2.0
  ret float %y
}
