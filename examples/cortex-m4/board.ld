/* A small part's 256 KB of flash and 64 KB of RAM, at the addresses of Arm's MPS2 board. */
MEMORY {
  flash (rx) : ORIGIN = 0, LENGTH = 256K
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}
ENTRY(reset)
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
  .data : { *(.data*) } > ram
  .bss : { zeroed_start = .; *(.bss*) zeroed_end = .; } > ram
  /DISCARD/ : { *(.ARM.exidx*) }
}
stack_top = ORIGIN(ram) + LENGTH(ram);
ASSERT(SIZEOF(.data) == 0, "board.c does not copy initial values to RAM")
ASSERT(stack_top - zeroed_end >= 8K, "Too little RAM is left for the stack")
