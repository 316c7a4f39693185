// A kernel with a call, a table and inlined code, for the tests of source lines and references.
constant int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

static inline int twice(int x) { return 2 * x + 1; }

__attribute__((noinline)) int helper(int x) {
    return x * x + primes[x & 7];
}

kernel void caller(global int *out, int count) {
    for (int i = 0; i < count; i++) {
        out[i] = helper(twice(out[i]));
    }
}
