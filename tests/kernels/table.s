// Two functions with a table and padding between them. The table's first dword is s_endpgm's.
	.text
	.type first,@function
first:
	v_mov_b32 v1, 7
inner:
	s_endpgm
	.size first, .-first
	.type table,@object
table:
	.long 0xbfb00000, 0xffffffff
	.size table, .-table
	.p2alignl 6, 0xbf9f0000
	.p2alignl 7, 0
	.type second,@function
second:
	s_nop 0
	s_nop 0
	s_endpgm
	.size second, .-second
