"""A stand-in for Discord on loopback, with what SimCord lacks: nonces, rate limits, resumes, webhooks and faults."""

import asyncio
import json
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import WSMsgType, web

EPOCH_MS = 1420070400000
GUILD, BOT, OWNER, ANA, BEN, BYSTANDER = range(10**17, 10**17 + 6)
ROOM, ANAS, BENS, SPECTATORS = range(2 * 10**17, 2 * 10**17 + 4)
THREAD, OTHER_THREAD = range(3 * 10**17, 3 * 10**17 + 2)
WEBHOOK = 4 * 10**17
TOKEN = "made-up.bot-t0ken"
NAMES = {BOT: "dmhost", OWNER: "owner", ANA: "ana", BEN: "ben", BYSTANDER: "cy", WEBHOOK: "hook"}
VIEW, SEND, ATTACH, HISTORY, REACT, ADMINISTRATOR = (1 << bit for bit in (10, 11, 15, 16, 6, 3))
MANAGE_THREADS, SEND_IN_THREADS = 1 << 34, 1 << 38
USUAL = VIEW | SEND | ATTACH | HISTORY | REACT | SEND_IN_THREADS
CONTENT_INTENT, DIRECT_INTENT = 1 << 15, 1 << 12


def user(user_id):
    is_bot = user_id in (BOT, WEBHOOK)
    return {"id": str(user_id), "username": NAMES[user_id], "discriminator": "0", "avatar": None, "bot": is_bot}


def direct(user_id):
    """The id of the channel for that user's direct messages to the bot."""
    return 5 * 10**17 + user_id


def attachment(name, size=1):
    return {"id": "1", "filename": name, "size": size, "url": "", "proxy_url": ""}


def forward_of(text):
    """The fields that make a message a forward."""
    original = {"type": 0, "content": text, "embeds": [], "attachments": [], "edited_timestamp": None}
    original["timestamp"] = "2026-01-01T00:00:00+00:00"
    reference = {"type": 1, "channel_id": str(ROOM), "message_id": "1"}
    return {"message_reference": reference, "message_snapshots": [{"message": original}]}


def overwrite(target, allow=0, deny=0):
    return {"id": str(target), "type": int(target != GUILD), "allow": str(allow), "deny": str(deny)}


def reply(data, status=200, **headers):
    """The library wants exactly this content type, and takes a 429 with no Via for a ban."""
    return web.Response(
        body=json.dumps(data).encode(),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 test", **headers},
    )


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: dict | None = None


@dataclass
class Thread:
    parent: int
    members: tuple | None = None
    """Those of a private thread."""
    archived: bool = False


@dataclass
class Gateway:
    socket: web.WebSocketResponse | None
    events: list = field(default_factory=list)


class FakeDiscord:
    """Its public methods are for the test's own thread."""

    def __init__(self, tls=None):
        self.tls, self.threads, self.absent = tls, {}, set()
        self.webhooks = {}
        """The channel that each webhook posts in."""
        hidden = [overwrite(GUILD, deny=VIEW), overwrite(BOT, VIEW)]
        self.overwrites = {
            ROOM: [],
            ANAS: [*hidden, overwrite(ANA, VIEW)],
            BENS: [*hidden, overwrite(BEN, VIEW)],
            SPECTATORS: hidden,
        }
        self.messages, self.requests, self.reactions = defaultdict(list), [], []
        self.faults = []
        """What the next posts meet: a status; `lost`, for a post whose answer never comes; or a function to call."""
        self.has_intent = self.allows_resume = self.remembers_nonces = True
        self.is_gateway_up = True
        """While it is not, a bot that reconnects is kept waiting."""
        self.ahead = 0
        """Seconds by which Discord's time is ahead of this computer's."""
        self.roles, self.identifies = defaultdict(list), 0
        self._nonces, self._sessions, self._last_id, self._intents = {}, {}, 0, 0
        self._loop, self.changed = asyncio.new_event_loop(), threading.Condition()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._do(self._start())
        return self

    def __exit__(self, *failure):
        self.is_gateway_up = True
        self.drop()
        self._do(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self.until(lambda: not self._loop.is_running())
        self._loop.close()

    @property
    def environment(self):
        return {"DMHOST_DISCORD_API": self._api, "DMHOST_DISCORD_TOKEN": TOKEN}

    def webhook(self, channel):
        """Make a webhook, and answer with its address."""
        self.webhooks[key := str(WEBHOOK + len(self.webhooks))] = channel
        return f"{self._api}/webhooks/{key}/h00k-t0ken"

    def say(self, author, channel, text, **fields):
        return self._do(self._create(author, channel, text, extra=fields))

    def say_unheard(self, author, channel, text):
        """The message is in the history, but the gateway, which still seems to be connected, never brings it."""
        return self._do(self._create(author, channel, text, is_dispatched=False))

    def edit(self, message, text):
        message |= {"content": text, "edited_timestamp": datetime.now(UTC).isoformat()}
        self._do(self._dispatch("MESSAGE_UPDATE", message))

    def delete(self, message):
        self.messages[int(message["channel_id"])].remove(message)
        self._do(self._dispatch("MESSAGE_DELETE", {key: message[key] for key in ("id", "channel_id", "guild_id")}))

    def set_overwrites(self, channel, overwrites):
        self.overwrites[channel] = overwrites
        self._do(self._dispatch("CHANNEL_UPDATE", self._channel(channel)))

    def delete_channel(self, channel):
        self._do(self._dispatch("CHANNEL_DELETE", self._channel(channel)))
        del self.overwrites[channel]

    def drop(self, code=4000):
        async def close_all():
            for session in list(self._sessions.values()):
                socket, session.socket = session.socket, None
                if socket is not None:
                    await socket.close(code=code)

        self._do(close_all())

    def posts(self, channel):
        return [message for message in self.messages[channel] if message["author"]["bot"]]

    def until(self, holds, seconds=30):
        deadline = time.monotonic() + seconds
        while not (found := holds()):
            assert time.monotonic() < deadline, {
                key: [m["content"] for m in sent[-3:]] for key, sent in self.messages.items()
            }
            with self.changed:
                self.changed.wait(0.01)
        return found

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _start(self):
        app = web.Application(middlewares=[self._logged], client_max_size=25 * 2**20)
        application = {"id": str(BOT), "name": "dmhost", "icon": None, "description": "", "bot_public": False}
        application |= {"bot_require_code_grant": False, "owner": user(OWNER), "verify_key": "", "flags": 0}

        def fixed(make):
            async def handle(request):
                return reply(make())

            return handle

        app.router.add_get("/gateway", self._gateway)
        for method, path, handler in (
            ("GET", "/users/@me", fixed(lambda: user(BOT))),
            ("GET", "/oauth2/applications/@me", fixed(lambda: application)),
            ("GET", "/gateway/bot", fixed(lambda: {"url": self._address, "shards": 1})),
            ("GET", "/guilds/{guild}/members/{user}", self._get_member),
            ("GET", "/webhooks/{webhook}/{token}", self._get_webhook),
            ("POST", "/webhooks/{webhook}/{token}", self._post),
            ("POST", "/users/@me/channels", self._open_direct),
            ("GET", "/channels/{channel}", self._get_channel),
            ("GET", "/channels/{channel}/thread-members/{user}", self._get_thread_member),
            ("GET", "/channels/{channel}/threads/archived/public", self._archived_threads),
            ("GET", "/channels/{channel}/users/@me/threads/archived/private", self._archived_threads),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PUT", "/channels/{channel}/messages/{message}/reactions/{emoji}/@me", self._react),
        ):
            app.router.add_route(method, f"/api/v10{path}", handler)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        secure = "s" if self.tls else ""
        self._api = f"http{secure}://127.0.0.1:{self.port}/api/v10"
        self._address = f"ws{secure}://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _logged(self, request, handler):
        if request.path == "/gateway":
            return await handler(request)
        request["logged"] = Request(request.method, request.path.removeprefix("/api/v10"), dict(request.query))
        self.requests.append(request["logged"])
        if "webhook" not in request.match_info and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        known = (*self.overwrites, *self.threads, *map(direct, NAMES))
        if (channel := int(request.match_info.get("channel", 0))) and channel not in known:
            return reply({"code": 10003, "message": "Unknown Channel"}, 404)
        return await handler(request)

    def _may(self, channel, permission):
        allowed = USUAL
        channel = self.threads[channel].parent if channel in self.threads else channel
        for target in (GUILD, BOT):
            for each in (each for each in self.overwrites.get(channel, ()) if each["id"] == str(target)):
                allowed = allowed & ~int(each["deny"]) | int(each["allow"])
        return allowed & (permission | VIEW) == permission | VIEW

    def _member(self, user_id):
        return {
            "user": user(user_id),
            "roles": self.roles[user_id],
            "joined_at": "2026-01-01T00:00:00+00:00",
            "flags": 0,
        }

    def _channel(self, channel):
        name = {ROOM: "room", ANAS: "ana", BENS: "ben", SPECTATORS: "spectators"}[channel]
        about = {"id": str(channel), "guild_id": str(GUILD), "type": 0, "name": name, "position": channel % 10}
        return about | {"permission_overwrites": self.overwrites[channel]}

    def _thread(self, key):
        thread = self.threads[key]
        state = {"archived": thread.archived, "auto_archive_duration": 60}
        state["archive_timestamp"] = datetime.now(UTC).isoformat()
        return {
            **{"id": str(key), "guild_id": str(GUILD), "parent_id": str(thread.parent), "owner_id": str(OWNER)},
            **{"name": "aside", "type": 11 if thread.members is None else 12, "thread_metadata": state},
            **{"message_count": 0, "member_count": 0},
        }

    def _guild(self):
        roles = {GUILD: ("@everyone", USUAL), 7: ("Staff", ADMINISTRATOR), 8: ("Helper", MANAGE_THREADS)}
        return {
            "id": str(GUILD),
            "name": "Example",
            "owner_id": str(OWNER),
            "member_count": 5,
            "unavailable": False,
            "roles": [{"id": str(key), "name": name, "permissions": str(bits)} for key, (name, bits) in roles.items()],
            "channels": list(map(self._channel, self.overwrites)),
            "threads": [self._thread(key) for key, thread in self.threads.items() if not thread.archived],
            "members": [self._member(BOT)],
        }

    async def _get_member(self, request):
        user_id = int(request.match_info["user"])
        return (
            reply(self._member(user_id))
            if user_id in NAMES and user_id not in self.absent
            else reply({"code": 10007, "message": "Unknown Member"}, 404)
        )

    async def _get_webhook(self, request):
        return reply({"channel_id": str(self.webhooks[request.match_info["webhook"]])})

    async def _open_direct(self, request):
        request["logged"].body = await request.json()
        user_id = int(request["logged"].body["recipient_id"])
        return reply({"id": str(direct(user_id)), "type": 1, "recipients": [user(user_id)]})

    async def _get_channel(self, request):
        key = int(request.match_info["channel"])
        return reply(self._thread(key) if key in self.threads else self._channel(key))

    async def _get_thread_member(self, request):
        key, user_id = request.match_info["channel"], request.match_info["user"]
        if int(user_id) not in self.threads[int(key)].members:
            return reply({"code": 10007, "message": "Unknown Member"}, 404)
        return reply({"id": key, "user_id": user_id, "join_timestamp": "2026-01-01T00:00:00+00:00", "flags": 0})

    async def _archived_threads(self, request):
        parent, is_private = int(request.match_info["channel"]), request.path.endswith("private")
        found = [
            self._thread(key)
            for key, thread in self.threads.items()
            if thread.archived and thread.parent == parent and (thread.members is not None) == is_private
        ]
        return reply({"threads": found, "members": [], "has_more": False})

    async def _history(self, request):
        channel, limit = int(request.match_info["channel"]), int(request.query.get("limit", 50))
        found = self.messages[channel] if self._may(channel, HISTORY) else []
        if "after" in request.query:
            return reply([m for m in found if int(m["id"]) > int(request.query["after"])][:limit][::-1])
        return reply([m for m in found if int(m["id"]) < int(request.query.get("before", 2**63))][::-1][:limit])

    async def _react(self, request):
        self.reactions.append(request.match_info["message"])
        return web.Response(status=204)

    async def _post(self, request):
        webhook, files = request.match_info.get("webhook"), []
        channel = int(request.match_info.get("channel") or request.query.get("thread_id") or self.webhooks[webhook])
        if request.content_type == "application/json":
            body = await request.json()
        else:
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = [(part.filename, part.file.read()) for name, part in form.items() if name.startswith("files[")]
        request["logged"].body = body
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, int):
            return reply({"code": 0, "message": "Made-up fault", "retry_after": 0.05, "global": False}, fault)
        if not webhook and not self._may(channel, SEND | (ATTACH if files else 0)):
            return reply({"code": 50013, "message": "Missing Permissions"}, 403)
        message = self._nonces.get(body.get("nonce")) if self.remembers_nonces and body.get("enforce_nonce") else None
        if message is None:
            extra = {"pings": body.get("allowed_mentions"), "sizes": [len(data) for _, data in files]}
            extra |= {"webhook_id": webhook} if webhook else {}
            message = self._nonces[body.get("nonce")] = await self._create(
                WEBHOOK if webhook else BOT, channel, body.get("content") or "", files, extra
            )
        if callable(fault):
            await asyncio.to_thread(fault)
        if fault == "lost":
            request.transport.abort()
        return reply(message)

    async def _create(self, author, channel, text, files=(), extra=None, is_dispatched=True):
        now = time.time() + self.ahead
        self._last_id = max(self._last_id + 1, (int(now * 1000) - EPOCH_MS) << 22)
        attachments = [attachment(name, len(data)) for name, data in files]
        message = {
            **{"id": str(self._last_id), "channel_id": str(channel), "guild_id": str(GUILD), "author": user(author)},
            **{"content": text, "timestamp": datetime.fromtimestamp(now, UTC).isoformat(), "edited_timestamp": None},
            **{"type": 0, "tts": False, "pinned": False, "mention_everyone": False, "attachments": attachments},
            **{key: [] for key in ("mentions", "mention_roles", "embeds")},
            **(extra or {}),
        }
        self.messages[channel].append(message)
        if is_direct := channel == direct(author):
            del message["guild_id"]
        if is_dispatched and (not is_direct or self._intents & DIRECT_INTENT):
            await self._dispatch("MESSAGE_CREATE", message)
        with self.changed:
            self.changed.notify_all()
        return message

    async def _dispatch(self, kind, data, sessions=None):
        for session in sessions or list(self._sessions.values()):
            session.events.append(json.dumps({"op": 0, "t": kind, "s": len(session.events) + 1, "d": data}))
            await self._send(session, session.events[-1])

    @staticmethod
    async def _send(session, text):
        try:
            if session.socket is not None:
                await session.socket.send_str(text)
        except ConnectionError:
            session.socket = None

    async def _gateway(self, request):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        while not self.is_gateway_up:
            await asyncio.sleep(0.01)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            said = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == 1:
                await socket.send_json({"op": 11})
            elif said["op"] == 2:
                await self._identify(socket, said["d"])
            elif said["op"] == 6:
                await self._resume(socket, said["d"])
        return socket

    async def _identify(self, socket, data):
        self.identifies += 1
        self._intents = data["intents"]
        if data["intents"] & CONTENT_INTENT and not self.has_intent:
            await socket.close(code=4014)
            return
        self._sessions = {(name := f"session-{self.identifies}"): (session := Gateway(socket))}
        ready = {"v": 10, "user": user(BOT), "session_id": name, "resume_gateway_url": self._address}
        ready |= {"guilds": [{"id": str(GUILD), "unavailable": True}], "application": {"id": str(BOT), "flags": 0}}
        await self._dispatch("READY", ready, [session])
        await self._dispatch("GUILD_CREATE", self._guild(), [session])

    async def _resume(self, socket, data):
        session = self._sessions.get(data["session_id"])
        if session is None or not self.allows_resume:
            await socket.send_json({"op": 9, "d": False})
            return
        sent = data["seq"] or 0
        while sent < len(session.events):
            await socket.send_str(session.events[sent])
            sent += 1
        session.socket = socket
        await self._dispatch("RESUMED", {}, [session])
