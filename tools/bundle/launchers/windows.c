/* Runs CODE in the interpreter beside it. With WINDOW it has no console, keeps a log, and reports failure in a dialog. */

#include <windows.h>

#include <shlobj.h>
#include <stdio.h>
#include <wchar.h>

enum { LONGEST = 32768, LONGEST_LOG = 1 << 20 };
#define FORMAT(buffer, ...) _snwprintf(buffer, ARRAYSIZE(buffer) - 1, __VA_ARGS__)

typedef struct {
    const wchar_t *language, *failed, *unpack, *damaged, *status, *log;
} Words;

static const Words WORDS[] = {
#include "words.h"
};

static wchar_t launcher[LONGEST], runtime[LONGEST], python[LONGEST];

static void prepare(void) {
    GetModuleFileNameW(NULL, launcher, LONGEST);
    FORMAT(runtime, L"%.*ls\\runtime", (int)(wcsrchr(launcher, L'\\') - launcher), launcher);
    FORMAT(python, L"%ls\\python.exe", runtime);
    /* These were meant for some other Python. */
    for (wchar_t *entry = GetEnvironmentStringsW(), *next; *entry; entry = next) {
        next = entry + wcslen(entry) + 1;
        if (!_wcsnicmp(entry, L"PYTHON", 6)) {
            entry[wcscspn(entry, L"=")] = 0;
            SetEnvironmentVariableW(entry, NULL);
        }
    }
    SetEnvironmentVariableW(L"PYTHONNOUSERSITE", L"1");
    SetEnvironmentVariableW(L"PYTHONDONTWRITEBYTECODE", L"1");
}

/* The command line after the program's name, with its quoting untouched. */
static const wchar_t *own_arguments(void) {
    const wchar_t *rest = GetCommandLineW();
    for (BOOL is_quoted = FALSE; *rest && (is_quoted || (*rest != L' ' && *rest != L'\t')); rest++)
        is_quoted ^= *rest == L'"';
    return rest;
}

/* Returns FALSE if Python could not be started. */
static BOOL run(const wchar_t *code, const wchar_t *arguments, STARTUPINFOW *start, DWORD flags, DWORD *exit_code) {
    static wchar_t command[2 * LONGEST];
    PROCESS_INFORMATION child;
    FORMAT(command, L"\"%ls\" -P -c \"%ls\" %ls", python, code, arguments);
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, flags, NULL, NULL, start, &child)) {
        *exit_code = GetLastError();
        return FALSE;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    return GetExitCodeProcess(child.hProcess, exit_code);
}

/* Explorer unpacks only the program itself when it is started from inside a zip file. */
static BOOL is_alone(void) { return GetFileAttributesW(runtime) == INVALID_FILE_ATTRIBUTES; }

#ifdef WINDOW

static wchar_t log_path[LONGEST];

static HANDLE open_file(const wchar_t *path, DWORD access, DWORD creation) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return CreateFileW(path, access, sharing, &inherited, creation, FILE_ATTRIBUTE_NORMAL, NULL);
}

static HANDLE open_log_at_its_end(void) {
    WIN32_FILE_ATTRIBUTE_DATA old;
    if (GetFileAttributesExW(log_path, GetFileExInfoStandard, &old) && old.nFileSizeLow > LONGEST_LOG)
        CloseHandle(open_file(log_path, GENERIC_WRITE, TRUNCATE_EXISTING));
    return open_file(log_path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS);
}

static HANDLE open_log(void) {
    static wchar_t chosen[LONGEST], folder[LONGEST];
    if (!GetEnvironmentVariableW(L"BOARDROOM_HOME", chosen, LONGEST)) {
        SHGetFolderPathW(NULL, CSIDL_LOCAL_APPDATA, NULL, SHGFP_TYPE_CURRENT, chosen);
        wcscat(chosen, L"\\boardroom");
    }
    GetFullPathNameW(chosen, LONGEST, folder, NULL);
    SHCreateDirectoryExW(NULL, folder, NULL);
    FORMAT(log_path, L"%ls\\window.log", folder);
    HANDLE log = open_log_at_its_end();
    if (log != INVALID_HANDLE_VALUE)
        return log;
    GetTempPathW(LONGEST, folder);
    FORMAT(log_path, L"%lsboardroom-window.log", folder);
    return open_log_at_its_end();
}

static void note(HANDLE log, const wchar_t *text) {
    static char bytes[3 * LONGEST];
    DWORD written, length = WideCharToMultiByte(CP_UTF8, 0, text, wcslen(text), bytes, sizeof bytes, NULL, NULL);
    WriteFile(log, bytes, length, &written, NULL);
}

static const wchar_t *last_line(HANDLE log) {
    static char tail[1000];
    static wchar_t line[sizeof tail + 1];
    DWORD size = GetFileSize(log, NULL), end = 0, start;
    SetFilePointer(log, size > sizeof tail ? size - sizeof tail : 0, NULL, FILE_BEGIN);
    ReadFile(log, tail, sizeof tail, &end, NULL);
    while (end && (tail[end - 1] == '\r' || tail[end - 1] == '\n'))
        end--;
    for (start = end; start && tail[start - 1] != '\n';)
        start--;
    MultiByteToWideChar(CP_UTF8, 0, tail + start, end - start, line, sizeof tail);
    return line;
}

static const Words *own_words(void) {
    wchar_t language[9] = L"";
    GetLocaleInfoW(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME, language, ARRAYSIZE(language));
    for (size_t each = 0; each < ARRAYSIZE(WORDS); each++)
        if (!wcscmp(WORDS[each].language, language))
            return &WORDS[each];
    return WORDS;
}

static BOOL begins(const wchar_t *text, const wchar_t *start) { return !wcsncmp(text, start, wcslen(start)); }

static void report(HANDLE log, STARTUPINFOW *start, DWORD exit_code) {
    static wchar_t reason[2000], text[LONGEST];
    const Words *words = own_words();
    const wchar_t *line = last_line(log);
    DWORD bare_exit_code;
    if (is_alone())
        FORMAT(reason, L"%ls", words->unpack);
    else if (!run(L"pass", L"", start, CREATE_NO_WINDOW, &bare_exit_code) || bare_exit_code)
        FORMAT(reason, L"%ls", words->damaged);
    else if (begins(line, L"ModuleNotFoundError") || begins(line, L"ImportError"))
        FORMAT(reason, L"%ls\n\n%ls", words->damaged, line);
    else if (exit_code != 1 || begins(line, L"--- "))
        FORMAT(reason, L"%ls 0x%lX", words->status, exit_code);
    else
        FORMAT(reason, L"%ls", line);
    FORMAT(text, L"Exit code 0x%lX. %ls\r\n", exit_code, reason);
    note(log, text);
    FORMAT(text, L"%ls\n\n%ls\n\n%ls\n%ls", words->failed, reason, words->log, log_path);
    MessageBoxW(NULL, text, L"Boardroom", MB_ICONERROR | MB_SETFOREGROUND);
}

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, wchar_t *arguments, int show) {
    static wchar_t heading[LONGEST];
    SYSTEMTIME now;
    DWORD exit_code;
    prepare();
    SetEnvironmentVariableW(L"BOARDROOM_LAUNCHER", launcher);
    SetEnvironmentVariableW(L"PYTHONIOENCODING", L"utf-8");
    SetErrorMode(SEM_FAILCRITICALERRORS); /* A missing DLL gets our dialog, and not the system's as well. */
    HANDLE log = open_log();
    GetLocalTime(&now);
    FORMAT(heading, L"--- %d-%02d-%02d %02d:%02d:%02d %ls\r\n", now.wYear, now.wMonth, now.wDay, now.wHour, now.wMinute,
           now.wSecond, launcher);
    note(log, heading);
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = open_file(L"NUL", GENERIC_READ, OPEN_EXISTING),
        .hStdOutput = log,
        .hStdError = log,
    };
    /* python.exe with a hidden console, which its children share. Under pythonw.exe each would open its own. */
    if (!run(CODE, own_arguments(), &start, CREATE_NO_WINDOW, &exit_code) || exit_code)
        report(log, &start, exit_code);
    return exit_code;
}

#else

static BOOL WINAPI leave_it_to_python(DWORD signal) { return signal == CTRL_C_EVENT || signal == CTRL_BREAK_EVENT; }

int wmain(void) {
    STARTUPINFOW start;
    DWORD exit_code;
    prepare();
    SetConsoleCtrlHandler(leave_it_to_python, TRUE);
    /* A service manager that ends this program must not leave the server behind. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    GetStartupInfoW(&start);
    if (!run(CODE, own_arguments(), &start, 0, &exit_code))
        fwprintf(stderr, L"%ls %ls\n", WORDS->failed, is_alone() ? WORDS->unpack : WORDS->damaged);
    return exit_code;
}

#endif
