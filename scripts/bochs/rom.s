# A 64 KiB ROM that takes the place of BIOS and boot loader, which would spend
# most of a run reading and unpacking the kernel. Bochs has already put the
# image in memory, so this only enters Linux by the PVH boot protocol: flat
# 32-bit protected mode, with EBX pointing at an hvm_start_info.
#
# avx512-exec defines IMAGE, ENTRY, INITRD, INITRD_SIZE and RAM_SIZE.

	.set ROM, 0xf0000
	.set BLOCK, 128 << 10
	.set HIGH_RAM, 1 << 20

	.code16
start:	lgdtl %cs:gdt_pointer
	mov %cr0, %eax
	or $1, %al
	mov %eax, %cr0
	ljmpl $code - gdt, $ROM + protected

	.code32
protected:
	mov $data - gdt, %eax
	mov %eax, %ds
	mov %eax, %es
	mov %eax, %ss

	# Bochs 2.7 reads the image into consecutive host blocks, yet hands those
	# blocks out in the order of first use. Claim them before anything else does.
	mov $IMAGE, %esi
claim:	mov (%esi), %eax
	add $BLOCK, %esi
	cmp $INITRD + INITRD_SIZE, %esi
	jb claim

	mov $ROM + start_info, %ebx
	mov $ENTRY, %eax
	jmp *%eax

	.balign 8
gdt:	.quad 0
code:	.quad 0x00cf9b000000ffff
data:	.quad 0x00cf93000000ffff
gdt_pointer:
	.word . - gdt - 1
	.long ROM + gdt

	.balign 8
start_info:
	.long 0x336ec578, 1, 0, 1	# magic, version, flags, modules
	.quad ROM + module, ROM + command_line, 0, ROM + memory_map
	.long 2, 0			# entries in the memory map
module:	.quad INITRD, INITRD_SIZE, 0, 0
memory_map:				# address, size, type 1 (RAM)
	.quad 0, 0x9f000, 1
	.quad HIGH_RAM, RAM_SIZE - HIGH_RAM, 1
command_line:
	.incbin "cmdline"
	.byte 0

	.code16
	.org 0xfff0			# the reset vector
	jmp start
	.org 0x10000
