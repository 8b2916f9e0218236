#include "os/http.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ATTEMPTS = 4, FIRST_PAUSE_MS = 250, STALL_SECONDS = 30, MAX_REDIRECTS = 10 };

typedef struct {
    const Request *request;
    Diagnostics *diags;
    double last_shown;
    CURLcode code;
    long status;
    char error[CURL_ERROR_SIZE];
    const char *final_url;
} Transfer;

const char *url_redact(Arena *arena, const char *text) {
    Buffer out = {.arena = arena};
    for (const char *host; (host = str_after(text, "://"));) {
        buffer_add_bytes(&out, text, (size_t)(host - text));
        const char *at = memrchr(host, '@', strcspn(host, "/ \n"));
        text = at ? at + 1 : host;
    }
    buffer_add(&out, text);
    return out.text;
}

const char *url_resolve(Arena *arena, const char *base, const char *link) {
    CURLU *url = curl_url();
    char *text = NULL;
    const char *resolved = NULL;
    if (url && !curl_url_set(url, CURLUPART_URL, base, 0) &&
        !curl_url_set(url, CURLUPART_URL, link, 0) && !curl_url_get(url, CURLUPART_URL, &text, 0))
        resolved = str_copy(arena, text);
    curl_free(text);
    curl_url_cleanup(url);
    return resolved;
}

const char *url_decode(Arena *arena, const char *text) {
    char *decoded = curl_easy_unescape(NULL, text, 0, NULL);
    text = decoded ? str_copy(arena, decoded) : text;
    curl_free(decoded);
    return text;
}

static int show_progress(void *context, curl_off_t total, curl_off_t done, curl_off_t to_send,
                         curl_off_t sent) {
    (void)to_send;
    (void)sent;
    Transfer *transfer = context;
    double now = process_clock();
    if (done > 0 && now - transfer->last_shown >= 1) {
        transfer->last_shown = now;
        const char *of =
            total > 0 ? str_fmt(transfer->diags->arena, " of %.1f", (double)total / 1e6) : "";
        SAY(transfer->diags, LEVEL_PROGRESS, "downloaded %.1f%s MB", (double)done / 1e6, of);
    }
    return 0;
}

static void configure(CURL *curl, Transfer *transfer) {
    const char *ca_file = str_or(getenv("SSL_CERT_FILE"),
                                 str_or(getenv("CURL_CA_BUNDLE"), getenv("REQUESTS_CA_BUNDLE")));
    ca_file = str_or(transfer->request->ca_file, ca_file);
    if (!str_empty(ca_file))
        curl_easy_setopt(curl, CURLOPT_CAINFO, ca_file);
    curl_easy_setopt(curl, CURLOPT_URL, transfer->request->url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "extbuild/" EXTBUILD_VERSION);
    curl_easy_setopt(curl, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->error);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, show_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, transfer);
}

static void perform(Transfer *transfer, FILE *file) {
    Arena *arena = transfer->diags->arena;
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = curl_slist_append(
        NULL, str_fmt(arena, "Accept: %s", str_or(transfer->request->accept, "*/*")));
    configure(curl, transfer);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, file);
    transfer->code = curl_easy_perform(curl);
    char *final_url = NULL;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &transfer->status);
    curl_easy_getinfo(curl, CURLINFO_EFFECTIVE_URL, &final_url);
    transfer->final_url = str_copy(arena, str_or(final_url, transfer->request->url));
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
}

static bool may_pass(const Transfer *transfer) {
    switch (transfer->code) {
    case CURLE_HTTP_RETURNED_ERROR:
        return transfer->status >= 500 || transfer->status == 429 || transfer->status == 408;
    case CURLE_COULDNT_CONNECT:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_PARTIAL_FILE:
    case CURLE_GOT_NOTHING:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
        return true;
    default:
        return false;
    }
}

static const char *reason_of(const Transfer *transfer) {
    return str_copy(transfer->diags->arena,
                    str_or(transfer->error, curl_easy_strerror(transfer->code)));
}

static bool perform_with_retries(Transfer *transfer, const char *path) {
    for (int attempt = 1;; attempt++) {
        FILE *file = fopen(path, "wbe");
        if (!file)
            return fs_fail(transfer->diags, "write", path);
        perform(transfer, file);
        if (fclose(file) != 0 || transfer->code == CURLE_WRITE_ERROR)
            return fs_fail(transfer->diags, "write", path);
        if (attempt == ATTEMPTS || !may_pass(transfer))
            return true;
        SAY(transfer->diags, LEVEL_WARNING, "download failed (%s); trying again",
            reason_of(transfer));
        usleep((useconds_t)(FIRST_PAUSE_MS << (attempt - 1)) * 1000);
    }
}

bool http_download(const Request *request, const char *path, Response *response,
                   Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *partial = fs_temporary_name(arena, path);
    Transfer transfer = {.request = request, .diags = diags, .last_shown = process_clock()};
    bool performed = fs_make_folders(path_parent(arena, path), diags) &&
                     perform_with_retries(&transfer, partial);
    *response = (Response){.absent = transfer.status == 404 ||
                                     transfer.code == CURLE_FILE_COULDNT_READ_FILE,
                           .url = transfer.final_url};
    if (performed && transfer.code == CURLE_OK)
        return fs_rename(partial, path, diags);
    unlink(partial);
    if (!performed || (response->absent && request->absent_is_fine))
        return performed;
    return FAIL(diags, STATUS_FAILED, "download",
                .what = str_fmt(arena, "cannot download %s", url_redact(arena, request->url)),
                .why = reason_of(&transfer),
                .fix = "check the address, the network and https_proxy; or download it yourself "
                       "and give its path");
}
