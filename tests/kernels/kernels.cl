// Kernels with loops, branches, LDS, scratch, atomics and several number formats. They use no library, so clang
// alone compiles them. `cargo xtask kernels` writes built/ from this file.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define LANE __builtin_amdgcn_workitem_id_x()
#define ITEM (__builtin_amdgcn_workgroup_id_x() * 64 + LANE)

kernel void mandelbrot(global uint *out, float left, float top, float step, uint limit) {
    float cx = left + step * (ITEM & 1023), cy = top + step * (ITEM >> 10), x = 0, y = 0;
    uint n = 0;
    for (; n < limit && x * x + y * y < 4.0f; n++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[ITEM] = n;
}

kernel void reduce(global int *total, global const short *in, local int *partial, uint count) {
    int sum = 0;
    for (uint i = ITEM; i < count; i += 4096) sum += in[i];
    partial[LANE] = sum;
    for (uint stride = 32; stride > 0; stride /= 2) {
        __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
        __builtin_amdgcn_s_barrier();
        if (LANE < stride) partial[LANE] += partial[LANE + stride];
    }
    if (LANE == 0) __atomic_fetch_add(total, partial[0], __ATOMIC_RELAXED);
}

kernel void newton(global double *roots, global const half *in, int steps) {
    double value = in[ITEM], root = 1.0;
    for (int i = 0; i < steps; i++) root = 0.5 * (root + value / root);
    roots[ITEM] = root;
}

kernel void histogram(global ulong *out, global const uchar *in, uint count) {
    uint bins[80] = {0};
    ulong hash = 0xcbf29ce484222325;
    for (uint i = 0; i < count; i++) {
        hash = (hash ^ in[ITEM + i]) * 0x100000001b3;
        bins[(hash >> 40) % 80]++;
    }
    out[ITEM] = hash + bins[count % 80];
}
