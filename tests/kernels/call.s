; A call to another file, which leaves two literals to the linker.
caller:
  s_getpc_b64 s[6:7]
  s_add_u32 s6, s6, helper@rel32@lo+4
  s_addc_u32 s7, s7, helper@rel32@hi+12
  s_swappc_b64 s[30:31], s[6:7]
  s_endpgm
