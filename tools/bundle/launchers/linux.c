/* Runs the script that is built into it. A file manager opens a script in an editor, but starts a program.
   It does without the C library, so that it runs with any. */

extern const char script[];
__asm__(".pushsection .rodata\n"
        "script: .incbin \"script.sh\"\n"
        ".byte 0\n"
        ".popsection\n"
        ".pushsection .text\n"
        ".globl _start\n"
        "_start: mov %rsp, %rdi\n"
        "call launch\n"
        ".popsection");

enum { EXECVE = 59, EXIT = 60, READLINK = 89 };

static long ask_kernel(long number, const void *first, const void *second, long third) {
    __asm__ volatile("syscall" : "+a"(number) : "D"(first), "S"(second), "d"(third) : "rcx", "r11", "memory");
    return number;
}

/* The stack holds the number of arguments, the arguments, a null and the environment. */
void launch(const char **stack) {
    static char own_path[4096];
    long count = (long)stack[0];
    const char *command[count + 5];
    command[0] = "/bin/sh";
    command[1] = "-c";
    command[2] = script;
    command[3] = ask_kernel(READLINK, "/proc/self/exe", own_path, sizeof own_path - 1) > 0 ? own_path : stack[1];
    for (long each = 1; each <= count; each++)
        command[3 + each] = stack[1 + each];
    ask_kernel(EXECVE, command[0], command, (long)(stack + count + 2));
    ask_kernel(EXIT, (void *)127, 0, 0);
}
