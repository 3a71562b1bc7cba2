/* Asks Windows what the tests cannot see from Linux, and prints the answer. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

/* What Explorer shows of a program. */
static int resources(const char *path) {
    static char block[65536];
    VS_FIXEDFILEINFO *info;
    UINT length;
    if (!GetFileVersionInfoA(path, 0, sizeof block, block) || !VerQueryValueA(block, "\\", (void **)&info, &length))
        return 1;
    printf("version %d.%d.%d, icons %u", HIWORD(info->dwFileVersionMS), LOWORD(info->dwFileVersionMS),
           HIWORD(info->dwFileVersionLS), ExtractIconExA(path, -1, NULL, NULL, 0));
    return 0;
}

/* Whether Explorer gives a program a console. */
static int subsystem(const char *path) {
    SHFILEINFOA info;
    DWORD_PTR kind = SHGetFileInfoA(path, 0, &info, sizeof info, SHGFI_EXETYPE);
    printf(HIWORD(kind) ? "window" : "console");
    return kind == 0;
}

/* Wine lets a locked file be read, which Windows does not, but it does refuse a second lock. */
static const char *lock(const char *path) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileA(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return "closed";
    return LockFile(file, 0, 0, GetFileSize(file, NULL), 0) ? "free" : "locked";
}

/* Runs a command line in a console of its own, as a terminal does, and prints what that shows. */
static int terminal(char *line) {
    static char screen[8192];
    HANDLE answer;
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    DWORD length;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &answer, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    FreeConsole();
    SetStdHandle(STD_INPUT_HANDLE, NULL);
    SetStdHandle(STD_OUTPUT_HANDLE, NULL);
    SetStdHandle(STD_ERROR_HANDLE, NULL);
    if (!AllocConsole() || !CreateProcessA(NULL, line, NULL, NULL, FALSE, 0, NULL, NULL, &start, &child)) return 1;
    WaitForSingleObject(child.hProcess, 60000);
    if (!ReadConsoleOutputCharacterA(GetStdHandle(STD_OUTPUT_HANDLE), screen, sizeof screen, (COORD){0, 0}, &length))
        return 1;
    return !WriteFile(answer, screen, length, &length, NULL);
}

static int drops(void) {
    HWND window = FindWindowA("MINIQUADAPP", NULL);
    printf(GetWindowLongA(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES ? "accepted" : "refused");
    return window == NULL;
}

int main(int count, char **words) {
    if (count == 2 && !strcmp(words[1], "drops")) return drops();
    if (count != 3) return 2;
    if (!strcmp(words[1], "resources")) return resources(words[2]);
    if (!strcmp(words[1], "subsystem")) return subsystem(words[2]);
    if (!strcmp(words[1], "terminal")) return terminal(words[2]);
    if (strcmp(words[1], "lock")) return 2;
    /* The second try meets the first one's lock, which shows that a lock would be seen. */
    printf("%s", lock(words[2]));
    printf(", then %s", lock(words[2]));
    return 0;
}
