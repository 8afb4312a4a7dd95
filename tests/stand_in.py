"""A loopback stand-in for the Hub, and for any other server that the package downloads from."""

import base64
import hashlib
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlparse

import yaml

TOKEN = "hf_accepted"


@dataclass
class Repo:
    private: bool
    files: dict = field(default_factory=dict)
    commits: int = 0

    @property
    def sha(self):
        return hashlib.sha1(repr((self.commits, sorted(self.files.items()))).encode()).hexdigest()


def card_errors(card):
    """Two of the Hub's rules for metadata. "zz" stands for the codes that ISO 639 lacks."""
    metadata = yaml.safe_load(card.split("---")[1]) if card.startswith("---") else {}
    for name in metadata.get("language", []):
        if name == "zz" or not re.fullmatch("[a-z]{2,3}|code|multilingual", name):
            yield f"the language {name} is not valid"
    if not re.fullmatch("[a-z0-9.-]+", metadata.get("license_name", "none")):
        yield "license_name is not valid"


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.static, self.requests = {}, {}, {}, []
        self.uploads_left = None
        self.before_commit = None
        # By the last word of a route, such as "create": the status and message that it answers.
        self.refusals = {}
        # What a commit that went through answers: a status, or "nothing" to drop the connection.
        self.commit_answer = None
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def reply(self, body, status=200, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def missing(self, code):
        self.reply({"error": code}, 404, X_Error_Code=code)

    def handle_any(self):
        hub, path = self.server, unquote(urlparse(self.path).path)
        self.body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        hub.requests.append((self.command, path))
        if path.startswith("/static/"):
            content = hub.static.get(path.removeprefix("/static/"))
            return self.missing("EntryNotFound") if content is None else self.reply(content)
        if path.startswith("/blobs/"):
            if hub.uploads_left is not None:
                hub.uploads_left -= 1
                if hub.uploads_left < 0:
                    return self.reply({"error": "the upload broke off"}, 400)
            hub.blobs[path.removeprefix("/blobs/")] = self.body
            return self.reply({})
        if path == "/api/validate-yaml":
            errors = [{"message": m} for m in card_errors(json.loads(self.body)["content"])]
            return self.reply({"errors": errors}, 400 if errors else 200)
        if self.headers.get("Authorization") != f"Bearer {TOKEN}":
            return self.reply({"error": "Invalid credentials in Authorization header"}, 401)
        for word, (status, message) in hub.refusals.items():
            if word in path.split("/"):
                return self.reply({"error": message}, status, X_Error_Message=message)
        if path == "/api/repos/create":
            asked = json.loads(self.body)
            kind, name = (
                asked.get("type") or "model",
                f"{asked['organization'] or 'me'}/{asked['name']}",
            )
            private = asked.get("private") or asked.get("visibility") == "private"
            hub.repos.setdefault((kind, name), Repo(private))
            return self.reply({"url": f"{hub.url}/{'datasets/' * (kind == 'dataset')}{name}"})
        found = re.fullmatch(
            r"(?:/api)?(?:/(dataset|model)s)?/([^/]+/[^/]+?)(?:\.git)?(/.*)?", path
        )
        repo = found and hub.repos.get((found[1] or "model", found[2]))
        if not repo:
            return self.missing("RepoNotFound")
        _, action, _, name = [*(found[3] or "/revision").split("/", 3), "", ""][:4]
        return getattr(self, f"on_{action.replace('-', '_')}")(repo, found[2], name)

    do_GET = do_HEAD = do_POST = do_PUT = handle_any

    def on_revision(self, repo, repo_id, name):
        siblings = [{"rfilename": path} for path in repo.files]
        self.reply({"id": repo_id, "sha": repo.sha, "private": repo.private, "siblings": siblings})

    def entries(self, repo):
        folders = {path.rpartition("/")[0] for path in repo.files} - {""}
        return [{"type": "directory", "path": path, "oid": "0"} for path in folders] + [
            {"type": "file", "path": path, "size": len(data), "oid": hashlib.sha1(data).hexdigest()}
            for path, data in repo.files.items()
        ]

    def on_tree(self, repo, repo_id, name):
        deep = "recursive=true" in self.path.lower()
        entries = [
            entry
            for entry in self.entries(repo)
            if entry["path"].rpartition("/")[0] == name or (deep and entry["path"].startswith(name))
        ]
        self.reply(entries) if entries or not name else self.missing("EntryNotFound")

    def on_paths_info(self, repo, repo_id, name):
        asked = parse_qs(self.body.decode())["paths"]
        self.reply([entry for entry in self.entries(repo) if entry["path"] in asked])

    def on_resolve(self, repo, repo_id, name):
        if name not in repo.files:
            return self.missing("EntryNotFound")
        content = repo.files[name]
        headers = {"ETag": hashlib.sha1(content).hexdigest(), "X_Repo_Commit": repo.sha}
        return self.reply(content, **headers)

    def on_preupload(self, repo, repo_id, name):
        def mode(path):
            return "lfs" if path.endswith((".parquet", ".safetensors")) else "regular"

        files = json.loads(self.body)["files"]
        self.reply(
            {"files": [{**f, "uploadMode": mode(f["path"]), "shouldIgnore": False} for f in files]}
        )

    def on_info(self, repo, repo_id, name):
        objects = [
            {**item, "actions": {"upload": {"href": f"{self.server.url}/blobs/{item['oid']}"}}}
            for item in json.loads(self.body)["objects"]
        ]
        self.reply({"transfer": "basic", "objects": objects})

    def on_commit(self, repo, repo_id, name):
        if self.server.before_commit:
            self.server.before_commit(repo)
        header, *changes = map(json.loads, self.body.splitlines())
        if header["value"].get("parentCommit", repo.sha) != repo.sha:
            return self.reply({"error": "A commit has happened since"}, 412)
        for change in changes:
            kind, value = change["key"], change["value"]
            if kind == "deletedFile":
                del repo.files[value["path"]]
            elif kind == "lfsFile":
                repo.files[value["path"]] = self.server.blobs[value["oid"]]
            else:
                repo.files[value["path"]] = base64.b64decode(value["content"])
        repo.commits += 1
        if self.server.commit_answer == "nothing":
            return None
        if self.server.commit_answer:
            return self.reply({"error": "Gateway Timeout"}, self.server.commit_answer)
        url = f"{self.server.url}/{repo_id}/commit/{repo.sha}"
        return self.reply({"commitUrl": url, "commitOid": repo.sha})
