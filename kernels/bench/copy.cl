// The plain copy that sets the memory wall.

// Some memories move zeros faster than real data.
kernel void scramble(global uint4* values) {
  values[get_global_id(0)] = (4 * (uint)get_global_id(0) + (uint4)(0, 1, 2, 3)) * 2654435761u;
}

kernel void copy(global const uint4* restrict source, global uint4* restrict target) {
  target[get_global_id(0)] = source[get_global_id(0)];
}
