// A program that behaves as its first argument says.
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    const char *mode = count > 1 ? words[1] : "";
    if (!strcmp(mode, "echo")) printf("%s %s\n", words[2], words[3]);
    if (!strcmp(mode, "copy"))
        for (int c; (c = getchar()) != EOF;) putchar(c);
    if (!strcmp(mode, "crash")) *(volatile int *)0 = 0;
    if (!strcmp(mode, "hog")) {
        volatile char *memory = malloc(200000000);
        for (int at = 0; at < 200000000; at += 4096) memory[at] = 1;
        Sleep(1000);
    }
    if (!strcmp(mode, "parent")) _spawnlp(_P_NOWAIT, words[0], "child", "left-behind", NULL);
    if (!strcmp(mode, "parent") || !strcmp(mode, "left-behind")) Sleep(INFINITE);
    while (!strcmp(mode, "spin")) {}
    while (!strcmp(mode, "flood")) puts("more and more");
}
