	.amdgcn_target "amdgcn-amd-amdhsa--gfx700"
	.amdhsa_code_object_version 6
	.text
	.protected	mandelbrot              ; -- Begin function mandelbrot
	.globl	mandelbrot
	.p2align	8
	.type	mandelbrot,@function
mandelbrot:                             ; @mandelbrot
; %bb.0:
	s_load_dwordx4 s[0:3], s[4:5], 0x2
	s_lshl_b32 s6, s6, 6
	v_add_i32_e32 v0, vcc, s6, v0
	s_mov_b32 s10, 0
	s_waitcnt lgkmcnt(0)
	s_cmp_eq_u32 s3, 0
	s_cbranch_scc1 .LBB0_6
; %bb.1:
	v_and_b32_e32 v1, 0x3ff, v0
	v_cvt_f32_u32_e32 v1, v1
	v_lshrrev_b32_e32 v2, 10, v0
	v_cvt_f32_u32_e32 v2, v2
	v_mov_b32_e32 v3, s0
	v_mad_f32 v1, s2, v1, v3
	v_mov_b32_e32 v3, s1
	v_mad_f32 v2, s2, v2, v3
	v_mov_b32_e32 v5, 0
	s_mov_b64 s[0:1], 0
	v_mov_b32_e32 v4, 0
                                        ; implicit-def: $sgpr6_sgpr7
	s_branch .LBB0_3
.LBB0_2:                                ;   in Loop: Header=BB0_3 Depth=1
	s_or_b64 exec, exec, s[8:9]
	s_and_b64 s[8:9], exec, s[6:7]
	s_or_b64 s[0:1], s[8:9], s[0:1]
	s_andn2_b64 exec, exec, s[0:1]
	s_cbranch_execz .LBB0_5
.LBB0_3:                                ; =>This Inner Loop Header: Depth=1
	v_mul_f32_e32 v6, v4, v4
	v_mad_f32 v3, v5, v5, v6
	v_cmp_gt_f32_e32 vcc, 4.0, v3
	v_mov_b32_e32 v3, s10
	s_or_b64 s[6:7], s[6:7], exec
	s_and_saveexec_b64 s[8:9], vcc
	s_cbranch_execz .LBB0_2
; %bb.4:                                ;   in Loop: Header=BB0_3 Depth=1
	s_add_i32 s10, s10, 1
	s_cmp_eq_u32 s3, s10
	v_mad_f32 v3, v5, v5, -v6
	s_cselect_b64 s[12:13], -1, 0
	v_add_f32_e32 v6, v1, v3
	v_add_f32_e32 v3, v5, v5
	s_andn2_b64 s[6:7], s[6:7], exec
	s_and_b64 s[12:13], s[12:13], exec
	v_mad_f32 v4, v3, v4, v2
	v_mov_b32_e32 v3, s3
	s_or_b64 s[6:7], s[6:7], s[12:13]
	v_mov_b32_e32 v5, v6
	s_branch .LBB0_2
.LBB0_5:
	s_or_b64 exec, exec, s[0:1]
	s_branch .LBB0_7
.LBB0_6:
	v_mov_b32_e32 v3, 0
.LBB0_7:
	s_load_dwordx2 s[0:1], s[4:5], 0x0
	v_mov_b32_e32 v1, 0
	v_lshl_b64 v[0:1], v[0:1], 2
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v2, s1
	v_add_i32_e32 v0, vcc, s0, v0
	v_addc_u32_e32 v1, vcc, v2, v1, vcc
	flat_store_dword v[0:1], v3
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel mandelbrot
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 24
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 7
		.amdhsa_next_free_sgpr 14
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 0
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	mandelbrot, .Lfunc_end0-mandelbrot
                                        ; -- End function
	.set mandelbrot.num_vgpr, 7
	.set mandelbrot.num_agpr, 0
	.set mandelbrot.numbered_sgpr, 14
	.set mandelbrot.num_named_barrier, 0
	.set mandelbrot.private_seg_size, 0
	.set mandelbrot.uses_vcc, 1
	.set mandelbrot.uses_flat_scratch, 0
	.set mandelbrot.has_dyn_sized_stack, 0
	.set mandelbrot.has_recursion, 0
	.set mandelbrot.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 256
; TotalNumSgprs: 16
; NumVgprs: 7
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 192
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 16
; NumVGPRsForWavesPerEU: 7
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_mandelbrot ; -- Begin function __clang_ocl_kern_imp_mandelbrot
	.globl	__clang_ocl_kern_imp_mandelbrot
	.p2align	2
	.type	__clang_ocl_kern_imp_mandelbrot,@function
__clang_ocl_kern_imp_mandelbrot:        ; @__clang_ocl_kern_imp_mandelbrot
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_lshl_b32 s4, s12, 6
	v_and_b32_e32 v6, 0x3ff, v31
	v_add_i32_e32 v6, vcc, s4, v6
	v_mov_b32_e32 v8, 0
	v_cmp_ne_u32_e32 vcc, 0, v5
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB1_6
; %bb.1:
	v_and_b32_e32 v7, 0x3ff, v6
	v_lshrrev_b32_e32 v8, 10, v6
	v_cvt_f32_u32_e32 v7, v7
	v_cvt_f32_u32_e32 v8, v8
	s_mov_b32 s12, 0
	s_mov_b64 s[6:7], 0
	v_mac_f32_e32 v2, v4, v7
	v_mac_f32_e32 v3, v4, v8
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v4, 0
                                        ; implicit-def: $sgpr8_sgpr9
	s_branch .LBB1_3
.LBB1_2:                                ;   in Loop: Header=BB1_3 Depth=1
	s_or_b64 exec, exec, s[10:11]
	s_and_b64 s[10:11], exec, s[8:9]
	s_or_b64 s[6:7], s[10:11], s[6:7]
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execz .LBB1_5
.LBB1_3:                                ; =>This Inner Loop Header: Depth=1
	v_mul_f32_e32 v9, v4, v4
	v_mad_f32 v8, v7, v7, v9
	v_cmp_gt_f32_e32 vcc, 4.0, v8
	v_mov_b32_e32 v8, s12
	s_or_b64 s[8:9], s[8:9], exec
	s_and_saveexec_b64 s[10:11], vcc
	s_cbranch_execz .LBB1_2
; %bb.4:                                ;   in Loop: Header=BB1_3 Depth=1
	s_add_i32 s12, s12, 1
	v_mad_f32 v8, v7, v7, -v9
	v_cmp_eq_u32_e32 vcc, s12, v5
	v_add_f32_e32 v9, v2, v8
	v_add_f32_e32 v7, v7, v7
	s_andn2_b64 s[8:9], s[8:9], exec
	s_and_b64 s[14:15], vcc, exec
	v_mad_f32 v4, v7, v4, v3
	s_or_b64 s[8:9], s[8:9], s[14:15]
	v_mov_b32_e32 v8, v5
	v_mov_b32_e32 v7, v9
	s_branch .LBB1_2
.LBB1_5:
	s_or_b64 exec, exec, s[6:7]
.LBB1_6:
	s_or_b64 exec, exec, s[4:5]
	v_mov_b32_e32 v7, 0
	v_lshl_b64 v[2:3], v[6:7], 2
	v_add_i32_e32 v0, vcc, v0, v2
	v_addc_u32_e32 v1, vcc, v1, v3, vcc
	flat_store_dword v[0:1], v8
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	__clang_ocl_kern_imp_mandelbrot, .Lfunc_end1-__clang_ocl_kern_imp_mandelbrot
                                        ; -- End function
	.set __clang_ocl_kern_imp_mandelbrot.num_vgpr, 32
	.set __clang_ocl_kern_imp_mandelbrot.num_agpr, 0
	.set __clang_ocl_kern_imp_mandelbrot.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_mandelbrot.num_named_barrier, 0
	.set __clang_ocl_kern_imp_mandelbrot.private_seg_size, 0
	.set __clang_ocl_kern_imp_mandelbrot.uses_vcc, 1
	.set __clang_ocl_kern_imp_mandelbrot.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_mandelbrot.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_mandelbrot.has_recursion, 0
	.set __clang_ocl_kern_imp_mandelbrot.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 236
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	reduce                  ; -- Begin function reduce
	.globl	reduce
	.p2align	8
	.type	reduce,@function
reduce:                                 ; @reduce
; %bb.0:
	s_load_dwordx2 s[8:9], s[4:5], 0x4
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	s_lshl_b32 s4, s6, 6
	v_add_i32_e32 v1, vcc, s4, v0
	s_waitcnt lgkmcnt(0)
	v_cmp_gt_u32_e32 vcc, s9, v1
	v_mov_b32_e32 v3, 0
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB2_4
; %bb.1:
	v_mov_b32_e32 v2, 0
	s_mov_b64 s[6:7], 0
	v_mov_b32_e32 v4, s3
	v_mov_b32_e32 v3, 0
.LBB2_2:                                ; =>This Inner Loop Header: Depth=1
	v_lshl_b64 v[5:6], v[1:2], 1
	v_add_i32_e32 v5, vcc, s2, v5
	v_addc_u32_e32 v6, vcc, v4, v6, vcc
	flat_load_sshort v5, v[5:6]
	v_add_i32_e32 v1, vcc, 0x1000, v1
	v_cmp_le_u32_e32 vcc, s9, v1
	s_or_b64 s[6:7], vcc, s[6:7]
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v3, vcc, v3, v5
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB2_2
; %bb.3:
	s_or_b64 exec, exec, s[6:7]
.LBB2_4:
	s_or_b64 exec, exec, s[4:5]
	v_lshlrev_b32_e32 v1, 2, v0
	v_add_i32_e32 v1, vcc, s8, v1
	s_mov_b32 m0, -1
	v_cmp_gt_u32_e32 vcc, 32, v0
	ds_write_b32 v1, v3
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_6
; %bb.5:
	ds_read2_b32 v[2:3], v1 offset1:32
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	ds_write_b32 v1, v2
.LBB2_6:
	s_or_b64 exec, exec, s[2:3]
	v_cmp_gt_u32_e32 vcc, 16, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_8
; %bb.7:
	ds_read2_b32 v[2:3], v1 offset1:16
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	ds_write_b32 v1, v2
.LBB2_8:
	s_or_b64 exec, exec, s[2:3]
	v_cmp_gt_u32_e32 vcc, 8, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_10
; %bb.9:
	ds_read2_b32 v[2:3], v1 offset1:8
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	ds_write_b32 v1, v2
.LBB2_10:
	s_or_b64 exec, exec, s[2:3]
	v_cmp_gt_u32_e32 vcc, 4, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_12
; %bb.11:
	ds_read2_b32 v[2:3], v1 offset1:4
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	ds_write_b32 v1, v2
.LBB2_12:
	s_or_b64 exec, exec, s[2:3]
	v_cmp_gt_u32_e32 vcc, 2, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_14
; %bb.13:
	ds_read2_b32 v[2:3], v1 offset1:2
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	ds_write_b32 v1, v2
.LBB2_14:
	s_or_b64 exec, exec, s[2:3]
	v_cmp_eq_u32_e32 vcc, 0, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB2_17
; %bb.15:
	ds_read2_b32 v[2:3], v1 offset1:1
	s_mov_b64 s[2:3], exec
	v_mbcnt_lo_u32_b32_e64 v0, s2, 0
	v_mbcnt_hi_u32_b32_e32 v0, s3, v0
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v3
	v_cmp_eq_u32_e32 vcc, 0, v0
	s_and_b64 s[4:5], exec, vcc
	ds_write_b32 v1, v2
	s_mov_b64 exec, s[4:5]
	s_cbranch_execz .LBB2_17
; %bb.16:
	v_mov_b32_e32 v0, s8
	ds_read_b32 v0, v0
	s_bcnt1_i32_b64 s2, s[2:3]
	v_mov_b32_e32 v1, s1
	s_waitcnt lgkmcnt(0)
	v_mul_lo_u32 v2, v0, s2
	v_mov_b32_e32 v0, s0
	flat_atomic_add v[0:1], v2
.LBB2_17:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel reduce
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 24
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 7
		.amdhsa_next_free_sgpr 10
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 0
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end2:
	.size	reduce, .Lfunc_end2-reduce
                                        ; -- End function
	.set reduce.num_vgpr, 7
	.set reduce.num_agpr, 0
	.set reduce.numbered_sgpr, 10
	.set reduce.num_named_barrier, 0
	.set reduce.private_seg_size, 0
	.set reduce.uses_vcc, 1
	.set reduce.uses_flat_scratch, 0
	.set reduce.has_dyn_sized_stack, 0
	.set reduce.has_recursion, 0
	.set reduce.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 500
; TotalNumSgprs: 12
; NumVgprs: 7
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 192
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 12
; NumVGPRsForWavesPerEU: 7
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_reduce ; -- Begin function __clang_ocl_kern_imp_reduce
	.globl	__clang_ocl_kern_imp_reduce
	.p2align	2
	.type	__clang_ocl_kern_imp_reduce,@function
__clang_ocl_kern_imp_reduce:            ; @__clang_ocl_kern_imp_reduce
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_lshl_b32 s4, s12, 6
	v_and_b32_e32 v8, 0x3ff, v31
	v_add_i32_e32 v6, vcc, s4, v8
	v_cmp_lt_u32_e32 vcc, v6, v5
	v_mov_b32_e32 v9, 0
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_4
; %bb.1:
	v_mov_b32_e32 v7, 0
	s_mov_b64 s[6:7], 0
	v_mov_b32_e32 v9, 0
.LBB3_2:                                ; =>This Inner Loop Header: Depth=1
	v_lshl_b64 v[10:11], v[6:7], 1
	v_add_i32_e32 v10, vcc, v2, v10
	v_addc_u32_e32 v11, vcc, v3, v11, vcc
	flat_load_sshort v10, v[10:11]
	v_add_i32_e32 v6, vcc, 0x1000, v6
	v_cmp_ge_u32_e32 vcc, v6, v5
	s_or_b64 s[6:7], vcc, s[6:7]
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v9, vcc, v9, v10
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB3_2
; %bb.3:
	s_or_b64 exec, exec, s[6:7]
.LBB3_4:
	s_or_b64 exec, exec, s[4:5]
	v_lshlrev_b32_e32 v2, 2, v8
	v_add_i32_e32 v2, vcc, v4, v2
	s_mov_b32 m0, -1
	v_cmp_gt_u32_e32 vcc, 32, v8
	ds_write_b32 v2, v9
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_6
; %bb.5:
	ds_read2_b32 v[5:6], v2 offset1:32
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
.LBB3_6:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_gt_u32_e32 vcc, 16, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_8
; %bb.7:
	ds_read2_b32 v[5:6], v2 offset1:16
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
.LBB3_8:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_gt_u32_e32 vcc, 8, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_10
; %bb.9:
	ds_read2_b32 v[5:6], v2 offset1:8
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
.LBB3_10:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_gt_u32_e32 vcc, 4, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_12
; %bb.11:
	ds_read2_b32 v[5:6], v2 offset1:4
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
.LBB3_12:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_gt_u32_e32 vcc, 2, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_14
; %bb.13:
	ds_read2_b32 v[5:6], v2 offset1:2
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
.LBB3_14:
	s_or_b64 exec, exec, s[4:5]
	v_cmp_eq_u32_e32 vcc, 0, v8
	s_waitcnt lgkmcnt(0)
	s_barrier
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB3_16
; %bb.15:
	ds_read2_b32 v[5:6], v2 offset1:1
	s_waitcnt lgkmcnt(0)
	v_add_i32_e32 v3, vcc, v5, v6
	ds_write_b32 v2, v3
	ds_read_b32 v2, v4
	s_waitcnt lgkmcnt(0)
	flat_atomic_add v[0:1], v2
.LBB3_16:
	s_or_b64 exec, exec, s[4:5]
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end3:
	.size	__clang_ocl_kern_imp_reduce, .Lfunc_end3-__clang_ocl_kern_imp_reduce
                                        ; -- End function
	.set __clang_ocl_kern_imp_reduce.num_vgpr, 32
	.set __clang_ocl_kern_imp_reduce.num_agpr, 0
	.set __clang_ocl_kern_imp_reduce.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_reduce.num_named_barrier, 0
	.set __clang_ocl_kern_imp_reduce.private_seg_size, 0
	.set __clang_ocl_kern_imp_reduce.uses_vcc, 1
	.set __clang_ocl_kern_imp_reduce.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_reduce.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_reduce.has_recursion, 0
	.set __clang_ocl_kern_imp_reduce.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 448
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	newton                  ; -- Begin function newton
	.globl	newton
	.p2align	8
	.type	newton,@function
newton:                                 ; @newton
; %bb.0:
	s_load_dword s7, s[4:5], 0x4
	s_load_dwordx4 s[0:3], s[4:5], 0x0
	s_lshl_b32 s4, s6, 6
	v_add_i32_e32 v0, vcc, s4, v0
	s_waitcnt lgkmcnt(0)
	s_cmp_lt_i32 s7, 1
	v_mov_b32_e32 v1, 0
	s_cbranch_scc1 .LBB4_3
; %bb.1:
	v_lshl_b64 v[2:3], v[0:1], 1
	v_mov_b32_e32 v4, s3
	v_add_i32_e32 v2, vcc, s2, v2
	v_addc_u32_e32 v3, vcc, v4, v3, vcc
	flat_load_ushort v2, v[2:3]
	s_waitcnt vmcnt(0)
	v_cvt_f32_f16_e32 v2, v2
	v_cvt_f64_f32_e32 v[4:5], v2
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0x3ff00000
.LBB4_2:                                ; =>This Inner Loop Header: Depth=1
	v_div_scale_f64 v[6:7], s[2:3], v[2:3], v[2:3], v[4:5]
	v_div_scale_f64 v[12:13], vcc, v[4:5], v[2:3], v[4:5]
	s_add_i32 s7, s7, -1
	s_cmp_lg_u32 s7, 0
	v_rcp_f64_e32 v[8:9], v[6:7]
	v_fma_f64 v[10:11], -v[6:7], v[8:9], 1.0
	v_fma_f64 v[8:9], v[8:9], v[10:11], v[8:9]
	v_fma_f64 v[10:11], -v[6:7], v[8:9], 1.0
	v_fma_f64 v[8:9], v[8:9], v[10:11], v[8:9]
	v_mul_f64 v[10:11], v[12:13], v[8:9]
	v_fma_f64 v[6:7], -v[6:7], v[10:11], v[12:13]
	v_div_fmas_f64 v[6:7], v[6:7], v[8:9], v[10:11]
	v_div_fixup_f64 v[6:7], v[6:7], v[2:3], v[4:5]
	v_add_f64 v[2:3], v[2:3], v[6:7]
	v_mul_f64 v[2:3], v[2:3], 0.5
	s_cbranch_scc1 .LBB4_2
	s_branch .LBB4_4
.LBB4_3:
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v3, 0x3ff00000
.LBB4_4:
	v_lshl_b64 v[0:1], v[0:1], 3
	v_mov_b32_e32 v4, s1
	v_add_i32_e32 v0, vcc, s0, v0
	v_addc_u32_e32 v1, vcc, v4, v1, vcc
	flat_store_dwordx2 v[0:1], v[2:3]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel newton
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 14
		.amdhsa_next_free_sgpr 8
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 0
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end4:
	.size	newton, .Lfunc_end4-newton
                                        ; -- End function
	.set newton.num_vgpr, 14
	.set newton.num_agpr, 0
	.set newton.numbered_sgpr, 8
	.set newton.num_named_barrier, 0
	.set newton.private_seg_size, 0
	.set newton.uses_vcc, 1
	.set newton.uses_flat_scratch, 0
	.set newton.has_dyn_sized_stack, 0
	.set newton.has_recursion, 0
	.set newton.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 244
; TotalNumSgprs: 10
; NumVgprs: 14
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 192
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 10
; NumVGPRsForWavesPerEU: 14
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_newton ; -- Begin function __clang_ocl_kern_imp_newton
	.globl	__clang_ocl_kern_imp_newton
	.p2align	2
	.type	__clang_ocl_kern_imp_newton,@function
__clang_ocl_kern_imp_newton:            ; @__clang_ocl_kern_imp_newton
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	s_lshl_b32 s4, s12, 6
	v_and_b32_e32 v5, 0x3ff, v31
	v_add_i32_e32 v5, vcc, s4, v5
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v8, 0x3ff00000
	v_cmp_lt_i32_e32 vcc, 0, v4
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB5_4
; %bb.1:
	v_lshl_b64 v[7:8], v[5:6], 1
	s_mov_b64 s[6:7], 0
	v_add_i32_e32 v2, vcc, v2, v7
	v_addc_u32_e32 v3, vcc, v3, v8, vcc
	flat_load_ushort v2, v[2:3]
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v8, 0x3ff00000
	s_waitcnt vmcnt(0)
	v_cvt_f32_f16_e32 v2, v2
	v_cvt_f64_f32_e32 v[2:3], v2
.LBB5_2:                                ; =>This Inner Loop Header: Depth=1
	v_div_scale_f64 v[9:10], s[8:9], v[7:8], v[7:8], v[2:3]
	v_div_scale_f64 v[15:16], vcc, v[2:3], v[7:8], v[2:3]
	v_rcp_f64_e32 v[11:12], v[9:10]
	v_fma_f64 v[13:14], -v[9:10], v[11:12], 1.0
	v_fma_f64 v[11:12], v[11:12], v[13:14], v[11:12]
	v_fma_f64 v[13:14], -v[9:10], v[11:12], 1.0
	v_fma_f64 v[11:12], v[11:12], v[13:14], v[11:12]
	v_mul_f64 v[13:14], v[15:16], v[11:12]
	v_fma_f64 v[9:10], -v[9:10], v[13:14], v[15:16]
	v_div_fmas_f64 v[9:10], v[9:10], v[11:12], v[13:14]
	v_add_i32_e32 v4, vcc, -1, v4
	v_cmp_eq_u32_e32 vcc, 0, v4
	s_or_b64 s[6:7], vcc, s[6:7]
	v_div_fixup_f64 v[9:10], v[9:10], v[7:8], v[2:3]
	v_add_f64 v[7:8], v[7:8], v[9:10]
	v_mul_f64 v[7:8], v[7:8], 0.5
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB5_2
; %bb.3:
	s_or_b64 exec, exec, s[6:7]
.LBB5_4:
	s_or_b64 exec, exec, s[4:5]
	v_lshl_b64 v[2:3], v[5:6], 3
	v_add_i32_e32 v0, vcc, v0, v2
	v_addc_u32_e32 v1, vcc, v1, v3, vcc
	flat_store_dwordx2 v[0:1], v[7:8]
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end5:
	.size	__clang_ocl_kern_imp_newton, .Lfunc_end5-__clang_ocl_kern_imp_newton
                                        ; -- End function
	.set __clang_ocl_kern_imp_newton.num_vgpr, 32
	.set __clang_ocl_kern_imp_newton.num_agpr, 0
	.set __clang_ocl_kern_imp_newton.numbered_sgpr, 32
	.set __clang_ocl_kern_imp_newton.num_named_barrier, 0
	.set __clang_ocl_kern_imp_newton.private_seg_size, 0
	.set __clang_ocl_kern_imp_newton.uses_vcc, 1
	.set __clang_ocl_kern_imp_newton.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_newton.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_newton.has_recursion, 0
	.set __clang_ocl_kern_imp_newton.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 260
; TotalNumSgprs: 34
; NumVgprs: 32
; ScratchSize: 0
; MemoryBound: 0
	.text
	.protected	histogram               ; -- Begin function histogram
	.globl	histogram
	.p2align	8
	.type	histogram,@function
histogram:                              ; @histogram
; %bb.0:
	s_load_dwordx4 s[8:11], s[4:5], 0x0
	s_load_dword s4, s[4:5], 0x4
	s_add_u32 s0, s0, s7
	s_addc_u32 s1, s1, 0
	s_lshl_b32 s5, s6, 6
	v_mov_b32_e32 v1, 0
	s_waitcnt lgkmcnt(0)
	s_cmp_eq_u32 s4, 0
	v_add_i32_e32 v0, vcc, s5, v0
	buffer_store_dword v1, off, s[0:3], 0 offset:316
	buffer_store_dword v1, off, s[0:3], 0 offset:312
	buffer_store_dword v1, off, s[0:3], 0 offset:308
	buffer_store_dword v1, off, s[0:3], 0 offset:304
	buffer_store_dword v1, off, s[0:3], 0 offset:300
	buffer_store_dword v1, off, s[0:3], 0 offset:296
	buffer_store_dword v1, off, s[0:3], 0 offset:292
	buffer_store_dword v1, off, s[0:3], 0 offset:288
	buffer_store_dword v1, off, s[0:3], 0 offset:284
	buffer_store_dword v1, off, s[0:3], 0 offset:280
	buffer_store_dword v1, off, s[0:3], 0 offset:276
	buffer_store_dword v1, off, s[0:3], 0 offset:272
	buffer_store_dword v1, off, s[0:3], 0 offset:268
	buffer_store_dword v1, off, s[0:3], 0 offset:264
	buffer_store_dword v1, off, s[0:3], 0 offset:260
	buffer_store_dword v1, off, s[0:3], 0 offset:256
	buffer_store_dword v1, off, s[0:3], 0 offset:252
	buffer_store_dword v1, off, s[0:3], 0 offset:248
	buffer_store_dword v1, off, s[0:3], 0 offset:244
	buffer_store_dword v1, off, s[0:3], 0 offset:240
	buffer_store_dword v1, off, s[0:3], 0 offset:236
	buffer_store_dword v1, off, s[0:3], 0 offset:232
	buffer_store_dword v1, off, s[0:3], 0 offset:228
	buffer_store_dword v1, off, s[0:3], 0 offset:224
	buffer_store_dword v1, off, s[0:3], 0 offset:220
	buffer_store_dword v1, off, s[0:3], 0 offset:216
	buffer_store_dword v1, off, s[0:3], 0 offset:212
	buffer_store_dword v1, off, s[0:3], 0 offset:208
	buffer_store_dword v1, off, s[0:3], 0 offset:204
	buffer_store_dword v1, off, s[0:3], 0 offset:200
	buffer_store_dword v1, off, s[0:3], 0 offset:196
	buffer_store_dword v1, off, s[0:3], 0 offset:192
	buffer_store_dword v1, off, s[0:3], 0 offset:188
	buffer_store_dword v1, off, s[0:3], 0 offset:184
	buffer_store_dword v1, off, s[0:3], 0 offset:180
	buffer_store_dword v1, off, s[0:3], 0 offset:176
	buffer_store_dword v1, off, s[0:3], 0 offset:172
	buffer_store_dword v1, off, s[0:3], 0 offset:168
	buffer_store_dword v1, off, s[0:3], 0 offset:164
	buffer_store_dword v1, off, s[0:3], 0 offset:160
	buffer_store_dword v1, off, s[0:3], 0 offset:156
	buffer_store_dword v1, off, s[0:3], 0 offset:152
	buffer_store_dword v1, off, s[0:3], 0 offset:148
	buffer_store_dword v1, off, s[0:3], 0 offset:144
	buffer_store_dword v1, off, s[0:3], 0 offset:140
	buffer_store_dword v1, off, s[0:3], 0 offset:136
	buffer_store_dword v1, off, s[0:3], 0 offset:132
	buffer_store_dword v1, off, s[0:3], 0 offset:128
	buffer_store_dword v1, off, s[0:3], 0 offset:124
	buffer_store_dword v1, off, s[0:3], 0 offset:120
	buffer_store_dword v1, off, s[0:3], 0 offset:116
	buffer_store_dword v1, off, s[0:3], 0 offset:112
	buffer_store_dword v1, off, s[0:3], 0 offset:108
	buffer_store_dword v1, off, s[0:3], 0 offset:104
	buffer_store_dword v1, off, s[0:3], 0 offset:100
	buffer_store_dword v1, off, s[0:3], 0 offset:96
	buffer_store_dword v1, off, s[0:3], 0 offset:92
	buffer_store_dword v1, off, s[0:3], 0 offset:88
	buffer_store_dword v1, off, s[0:3], 0 offset:84
	buffer_store_dword v1, off, s[0:3], 0 offset:80
	buffer_store_dword v1, off, s[0:3], 0 offset:76
	buffer_store_dword v1, off, s[0:3], 0 offset:72
	buffer_store_dword v1, off, s[0:3], 0 offset:68
	buffer_store_dword v1, off, s[0:3], 0 offset:64
	buffer_store_dword v1, off, s[0:3], 0 offset:60
	buffer_store_dword v1, off, s[0:3], 0 offset:56
	buffer_store_dword v1, off, s[0:3], 0 offset:52
	buffer_store_dword v1, off, s[0:3], 0 offset:48
	buffer_store_dword v1, off, s[0:3], 0 offset:44
	buffer_store_dword v1, off, s[0:3], 0 offset:40
	buffer_store_dword v1, off, s[0:3], 0 offset:36
	buffer_store_dword v1, off, s[0:3], 0 offset:32
	buffer_store_dword v1, off, s[0:3], 0 offset:28
	buffer_store_dword v1, off, s[0:3], 0 offset:24
	buffer_store_dword v1, off, s[0:3], 0 offset:20
	buffer_store_dword v1, off, s[0:3], 0 offset:16
	buffer_store_dword v1, off, s[0:3], 0 offset:12
	buffer_store_dword v1, off, s[0:3], 0 offset:8
	buffer_store_dword v1, off, s[0:3], 0 offset:4
	buffer_store_dword v1, off, s[0:3], 0
	s_cbranch_scc1 .LBB6_3
; %bb.1:
	v_mov_b32_e32 v4, 0x84222325
	v_mov_b32_e32 v5, 0xcbf29ce4
	v_mov_b32_e32 v1, s11
	s_movk_i32 s5, 0x1b3
	s_mov_b32 s6, 0x3333334
	s_mov_b32 s7, s4
	v_mov_b32_e32 v6, v0
.LBB6_2:                                ; =>This Inner Loop Header: Depth=1
	v_add_i32_e32 v2, vcc, s10, v6
	v_addc_u32_e32 v3, vcc, 0, v1, vcc
	flat_load_ubyte v2, v[2:3]
	v_mul_lo_u32 v5, v5, s5
	s_add_i32 s7, s7, -1
	v_add_i32_e32 v6, vcc, 1, v6
	s_cmp_lg_u32 s7, 0
	s_waitcnt vmcnt(0)
	v_xor_b32_e32 v4, v4, v2
	v_mad_u64_u32 v[2:3], s[12:13], v4, s5, 0
	v_lshlrev_b32_e32 v4, 8, v4
	v_add_i32_e32 v3, vcc, v3, v4
	v_add_i32_e32 v3, vcc, v3, v5
	v_lshrrev_b32_e32 v4, 8, v3
	v_mul_hi_u32 v5, v4, s6
	v_mul_u32_u24_e32 v5, 0x50, v5
	v_sub_i32_e32 v4, vcc, v4, v5
	v_lshlrev_b32_e32 v4, 2, v4
	v_mov_b32_e32 v7, v4
	buffer_load_dword v8, v7, s[0:3], 0 offen
	v_mov_b32_e32 v5, v3
	v_mov_b32_e32 v4, v2
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v8, vcc, 1, v8
	buffer_store_dword v8, v7, s[0:3], 0 offen
	s_cbranch_scc1 .LBB6_2
	s_branch .LBB6_4
.LBB6_3:
	v_mov_b32_e32 v2, 0x84222325
	v_mov_b32_e32 v3, 0xcbf29ce4
.LBB6_4:
	v_mov_b32_e32 v1, 0xcccccccd
	v_mul_hi_u32 v1, s4, v1
	v_mov_b32_e32 v5, s9
	v_readfirstlane_b32 s5, v1
	s_lshr_b32 s5, s5, 6
	s_mulk_i32 s5, 0x50
	s_sub_i32 s4, s4, s5
	s_lshl_b32 s4, s4, 2
	v_mov_b32_e32 v1, s4
	buffer_load_dword v4, v1, s[0:3], 0 offen
	v_mov_b32_e32 v1, 0
	v_lshl_b64 v[0:1], v[0:1], 3
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v2, vcc, v2, v4
	v_addc_u32_e32 v3, vcc, 0, v3, vcc
	v_add_i32_e32 v0, vcc, s8, v0
	v_addc_u32_e32 v1, vcc, v5, v1, vcc
	flat_store_dwordx2 v[0:1], v[2:3]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel histogram
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 324
		.amdhsa_kernarg_size 20
		.amdhsa_user_sgpr_count 6
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_flat_scratch_init 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 1
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 9
		.amdhsa_next_free_sgpr 14
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 0
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 0
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end6:
	.size	histogram, .Lfunc_end6-histogram
                                        ; -- End function
	.set histogram.num_vgpr, 9
	.set histogram.num_agpr, 0
	.set histogram.numbered_sgpr, 14
	.set histogram.num_named_barrier, 0
	.set histogram.private_seg_size, 324
	.set histogram.uses_vcc, 1
	.set histogram.uses_flat_scratch, 0
	.set histogram.has_dyn_sized_stack, 0
	.set histogram.has_recursion, 0
	.set histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 968
; TotalNumSgprs: 16
; NumVgprs: 9
; ScratchSize: 324
; MemoryBound: 0
; FloatMode: 192
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 1
; VGPRBlocks: 2
; NumSGPRsForWavesPerEU: 16
; NumVGPRsForWavesPerEU: 9
; Occupancy: 10
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 1
; COMPUTE_PGM_RSRC2:USER_SGPR: 6
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.text
	.protected	__clang_ocl_kern_imp_histogram ; -- Begin function __clang_ocl_kern_imp_histogram
	.globl	__clang_ocl_kern_imp_histogram
	.p2align	2
	.type	__clang_ocl_kern_imp_histogram,@function
__clang_ocl_kern_imp_histogram:         ; @__clang_ocl_kern_imp_histogram
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_mov_b32_e32 v5, 0
	buffer_store_dword v5, off, s[0:3], s32 offset:316
	buffer_store_dword v5, off, s[0:3], s32 offset:312
	buffer_store_dword v5, off, s[0:3], s32 offset:308
	buffer_store_dword v5, off, s[0:3], s32 offset:304
	buffer_store_dword v5, off, s[0:3], s32 offset:300
	buffer_store_dword v5, off, s[0:3], s32 offset:296
	buffer_store_dword v5, off, s[0:3], s32 offset:292
	buffer_store_dword v5, off, s[0:3], s32 offset:288
	buffer_store_dword v5, off, s[0:3], s32 offset:284
	buffer_store_dword v5, off, s[0:3], s32 offset:280
	buffer_store_dword v5, off, s[0:3], s32 offset:276
	buffer_store_dword v5, off, s[0:3], s32 offset:272
	buffer_store_dword v5, off, s[0:3], s32 offset:268
	buffer_store_dword v5, off, s[0:3], s32 offset:264
	buffer_store_dword v5, off, s[0:3], s32 offset:260
	buffer_store_dword v5, off, s[0:3], s32 offset:256
	buffer_store_dword v5, off, s[0:3], s32 offset:252
	buffer_store_dword v5, off, s[0:3], s32 offset:248
	buffer_store_dword v5, off, s[0:3], s32 offset:244
	buffer_store_dword v5, off, s[0:3], s32 offset:240
	buffer_store_dword v5, off, s[0:3], s32 offset:236
	buffer_store_dword v5, off, s[0:3], s32 offset:232
	buffer_store_dword v5, off, s[0:3], s32 offset:228
	buffer_store_dword v5, off, s[0:3], s32 offset:224
	buffer_store_dword v5, off, s[0:3], s32 offset:220
	buffer_store_dword v5, off, s[0:3], s32 offset:216
	buffer_store_dword v5, off, s[0:3], s32 offset:212
	buffer_store_dword v5, off, s[0:3], s32 offset:208
	buffer_store_dword v5, off, s[0:3], s32 offset:204
	buffer_store_dword v5, off, s[0:3], s32 offset:200
	buffer_store_dword v5, off, s[0:3], s32 offset:196
	buffer_store_dword v5, off, s[0:3], s32 offset:192
	buffer_store_dword v5, off, s[0:3], s32 offset:188
	buffer_store_dword v5, off, s[0:3], s32 offset:184
	buffer_store_dword v5, off, s[0:3], s32 offset:180
	buffer_store_dword v5, off, s[0:3], s32 offset:176
	buffer_store_dword v5, off, s[0:3], s32 offset:172
	buffer_store_dword v5, off, s[0:3], s32 offset:168
	buffer_store_dword v5, off, s[0:3], s32 offset:164
	buffer_store_dword v5, off, s[0:3], s32 offset:160
	buffer_store_dword v5, off, s[0:3], s32 offset:156
	buffer_store_dword v5, off, s[0:3], s32 offset:152
	buffer_store_dword v5, off, s[0:3], s32 offset:148
	buffer_store_dword v5, off, s[0:3], s32 offset:144
	buffer_store_dword v5, off, s[0:3], s32 offset:140
	buffer_store_dword v5, off, s[0:3], s32 offset:136
	buffer_store_dword v5, off, s[0:3], s32 offset:132
	buffer_store_dword v5, off, s[0:3], s32 offset:128
	buffer_store_dword v5, off, s[0:3], s32 offset:124
	buffer_store_dword v5, off, s[0:3], s32 offset:120
	buffer_store_dword v5, off, s[0:3], s32 offset:116
	buffer_store_dword v5, off, s[0:3], s32 offset:112
	buffer_store_dword v5, off, s[0:3], s32 offset:108
	buffer_store_dword v5, off, s[0:3], s32 offset:104
	buffer_store_dword v5, off, s[0:3], s32 offset:100
	buffer_store_dword v5, off, s[0:3], s32 offset:96
	buffer_store_dword v5, off, s[0:3], s32 offset:92
	buffer_store_dword v5, off, s[0:3], s32 offset:88
	buffer_store_dword v5, off, s[0:3], s32 offset:84
	buffer_store_dword v5, off, s[0:3], s32 offset:80
	buffer_store_dword v5, off, s[0:3], s32 offset:76
	buffer_store_dword v5, off, s[0:3], s32 offset:72
	buffer_store_dword v5, off, s[0:3], s32 offset:68
	buffer_store_dword v5, off, s[0:3], s32 offset:64
	buffer_store_dword v5, off, s[0:3], s32 offset:60
	buffer_store_dword v5, off, s[0:3], s32 offset:56
	buffer_store_dword v5, off, s[0:3], s32 offset:52
	buffer_store_dword v5, off, s[0:3], s32 offset:48
	buffer_store_dword v5, off, s[0:3], s32 offset:44
	buffer_store_dword v5, off, s[0:3], s32 offset:40
	buffer_store_dword v5, off, s[0:3], s32 offset:36
	buffer_store_dword v5, off, s[0:3], s32 offset:32
	buffer_store_dword v5, off, s[0:3], s32 offset:28
	buffer_store_dword v5, off, s[0:3], s32 offset:24
	buffer_store_dword v5, off, s[0:3], s32 offset:20
	buffer_store_dword v5, off, s[0:3], s32 offset:16
	buffer_store_dword v5, off, s[0:3], s32 offset:12
	buffer_store_dword v5, off, s[0:3], s32 offset:8
	buffer_store_dword v5, off, s[0:3], s32 offset:4
	buffer_store_dword v5, off, s[0:3], s32
	s_lshl_b32 s4, s12, 6
	v_and_b32_e32 v5, 0x3ff, v31
	v_cmp_ne_u32_e32 vcc, 0, v4
	v_add_i32_e64 v5, s[4:5], s4, v5
	v_mov_b32_e32 v7, 0x84222325
	v_mov_b32_e32 v8, 0xcbf29ce4
	s_and_saveexec_b64 s[4:5], vcc
	s_cbranch_execz .LBB7_4
; %bb.1:
	v_mov_b32_e32 v10, v8
	s_mov_b64 s[6:7], 0
	s_movk_i32 s8, 0x1b3
	s_mov_b32 s9, 0x3333334
	v_mov_b32_e32 v6, v5
	v_mov_b32_e32 v11, v4
	v_mov_b32_e32 v9, v7
.LBB7_2:                                ; =>This Inner Loop Header: Depth=1
	v_add_i32_e32 v7, vcc, v2, v6
	v_addc_u32_e32 v8, vcc, 0, v3, vcc
	flat_load_ubyte v7, v[7:8]
	v_mul_lo_u32 v10, v10, s8
	v_add_i32_e32 v11, vcc, -1, v11
	v_add_i32_e32 v6, vcc, 1, v6
	s_waitcnt vmcnt(0)
	v_xor_b32_e32 v9, v9, v7
	v_mad_u64_u32 v[7:8], s[10:11], v9, s8, 0
	v_lshlrev_b32_e32 v9, 8, v9
	v_add_i32_e32 v8, vcc, v8, v9
	v_add_i32_e32 v8, vcc, v8, v10
	v_lshrrev_b32_e32 v9, 8, v8
	v_mul_hi_u32 v10, v9, s9
	v_mul_u32_u24_e32 v10, 0x50, v10
	v_sub_i32_e32 v9, vcc, v9, v10
	v_lshlrev_b32_e32 v9, 2, v9
	v_lshr_b32_e64 v10, s32, 6
	v_add_i32_e32 v12, vcc, v9, v10
	buffer_load_dword v13, v12, s[0:3], 0 offen
	v_cmp_eq_u32_e32 vcc, 0, v11
	v_mov_b32_e32 v10, v8
	s_or_b64 s[6:7], vcc, s[6:7]
	v_mov_b32_e32 v9, v7
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v13, vcc, 1, v13
	buffer_store_dword v13, v12, s[0:3], 0 offen
	s_andn2_b64 exec, exec, s[6:7]
	s_cbranch_execnz .LBB7_2
; %bb.3:
	s_or_b64 exec, exec, s[6:7]
.LBB7_4:
	s_or_b64 exec, exec, s[4:5]
	s_mov_b32 s4, 0xcccccccd
	v_mul_hi_u32 v2, v4, s4
	s_movk_i32 s4, 0x50
	v_lshr_b32_e64 v3, s32, 6
	v_mov_b32_e32 v6, 0
	v_lshrrev_b32_e32 v2, 6, v2
	v_mul_lo_u32 v2, v2, s4
	v_sub_i32_e32 v2, vcc, v4, v2
	v_lshlrev_b32_e32 v2, 2, v2
	v_add_i32_e32 v2, vcc, v2, v3
	buffer_load_dword v4, v2, s[0:3], 0 offen
	v_lshl_b64 v[2:3], v[5:6], 3
	s_waitcnt vmcnt(0)
	v_add_i32_e32 v4, vcc, v7, v4
	v_addc_u32_e32 v5, vcc, 0, v8, vcc
	v_add_i32_e32 v0, vcc, v0, v2
	v_addc_u32_e32 v1, vcc, v1, v3, vcc
	flat_store_dwordx2 v[0:1], v[4:5]
	s_waitcnt vmcnt(0)
	s_setpc_b64 s[30:31]
.Lfunc_end7:
	.size	__clang_ocl_kern_imp_histogram, .Lfunc_end7-__clang_ocl_kern_imp_histogram
                                        ; -- End function
	.set __clang_ocl_kern_imp_histogram.num_vgpr, 32
	.set __clang_ocl_kern_imp_histogram.num_agpr, 0
	.set __clang_ocl_kern_imp_histogram.numbered_sgpr, 33
	.set __clang_ocl_kern_imp_histogram.num_named_barrier, 0
	.set __clang_ocl_kern_imp_histogram.private_seg_size, 324
	.set __clang_ocl_kern_imp_histogram.uses_vcc, 1
	.set __clang_ocl_kern_imp_histogram.uses_flat_scratch, 0
	.set __clang_ocl_kern_imp_histogram.has_dyn_sized_stack, 0
	.set __clang_ocl_kern_imp_histogram.has_recursion, 0
	.set __clang_ocl_kern_imp_histogram.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 992
; TotalNumSgprs: 35
; NumVgprs: 32
; ScratchSize: 324
; MemoryBound: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 32
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 33
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'uint*'
        .value_kind:     global_buffer
      - .offset:         8
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         12
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         16
        .size:           4
        .type_name:      float
        .value_kind:     by_value
      - .offset:         20
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 24
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           mandelbrot
    .private_segment_fixed_size: 0
    .sgpr_count:     16
    .sgpr_spill_count: 0
    .symbol:         mandelbrot.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     7
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'int*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_const:       true
        .offset:         8
        .size:           8
        .type_name:      'short*'
        .value_kind:     global_buffer
      - .address_space:  local
        .offset:         16
        .pointee_align:  4
        .size:           4
        .type_name:      'int*'
        .value_kind:     dynamic_shared_pointer
      - .offset:         20
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 24
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           reduce
    .private_segment_fixed_size: 0
    .sgpr_count:     12
    .sgpr_spill_count: 0
    .symbol:         reduce.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     7
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'double*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_const:       true
        .offset:         8
        .size:           8
        .type_name:      'half*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      int
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           newton
    .private_segment_fixed_size: 0
    .sgpr_count:     10
    .sgpr_spill_count: 0
    .symbol:         newton.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     14
    .vgpr_spill_count: 0
    .wavefront_size: 64
  - .args:
      - .address_space:  global
        .offset:         0
        .size:           8
        .type_name:      'ulong*'
        .value_kind:     global_buffer
      - .address_space:  global
        .is_const:       true
        .offset:         8
        .size:           8
        .type_name:      'uchar*'
        .value_kind:     global_buffer
      - .offset:         16
        .size:           4
        .type_name:      uint
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 20
    .language:       OpenCL C
    .language_version:
      - 1
      - 2
    .max_flat_workgroup_size: 256
    .name:           histogram
    .private_segment_fixed_size: 324
    .sgpr_count:     16
    .sgpr_spill_count: 0
    .symbol:         histogram.kd
    .uniform_work_group_size: 1
    .uses_dynamic_stack: false
    .vgpr_count:     9
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx700
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
