"""The one thread that works on the room, and the pool that takes slow work off it.

Other threads reach the room only through the worker's inbox. Each round, ``_work`` commits the
waiting actions together with the room's tick, serves other requests, and publishes the changes.
"""

from __future__ import annotations

import logging
import queue
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.ledger import StorageError
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client, OutgoingFrame, post
from poker_fast.web._club import LEDGER_ERRORS, Club
from poker_fast.web._publisher import Publisher
from poker_fast.web._requests import Job, Request
from poker_fast.web._wire import FAILED, MISBEHAVING, STOPPING, Json, RequestError, refusal, reply

T = TypeVar("T")

log = logging.getLogger("poker_fast")

_NO_STORAGE = "the server cannot reach its database, so play has stopped until it can"
_IDLE_SECONDS = 0.25
_RETRY_SECONDS = 1.0
_SLICE_SECONDS = 0.005  # of other requests, before the next batch of actions


class Call(NamedTuple):
    """A request that waits for the room's thread."""

    client: Client
    number: int
    request: Request
    fields: Json


def _refusal_for(call: Call, error: Exception) -> RequestError:
    """Returns the refusal for an error. It leaks neither the fields nor the ledger's address."""
    if isinstance(error, RequestError):
        return error
    if isinstance(error, LEDGER_ERRORS):
        return RequestError("storage", _NO_STORAGE)
    if isinstance(error, PokerError):
        return RequestError("limit" if isinstance(error, LimitError) else "refused", str(error))
    log.error("the request %s failed", call.request.name, exc_info=error)
    return RequestError("internal", "the server has a fault, and has logged it")


class Worker:
    """Serves the requests that wait, ticks the room, and sends out what has changed.

    The actions that wait are committed together. Other requests take turns between those batches,
    and each socket's are served in order. While the database fails, all are refused. ``stopped`` is
    done when the thread has ended, and holds the error if one ended it.
    """

    def __init__(self, club: Club) -> None:
        self._club, self._publisher = club, Publisher(club)
        self._inbox: queue.SimpleQueue[Call | Callable[[], None]] = queue.SimpleQueue()
        self._waiting: list[Call] = []
        self._pool = ThreadPoolExecutor(4, "poker-fast slow work")
        self._jobs = Counter[str]()
        self._retry_at: float | None = None
        self._stopping = False
        self._entering = threading.Lock()
        self._ended = False
        self.stopped: Future[None] = Future()
        threading.Thread(target=self._run, name="poker-fast room", daemon=True).start()
        threading.Thread(target=self._check, name="poker-fast check", daemon=True).start()

    # For other threads.

    def _put(self, item: Call | Callable[[], None]) -> bool:
        with self._entering:
            if not self._ended:
                self._inbox.put(item)
            return not self._ended

    def submit(self, call: Call) -> None:
        """Queues a request, whose reply goes to its socket."""
        if not self._put(call):
            post([OutgoingFrame(call.client.outbox, FAILED)])

    def forget(self, client: Client) -> None:
        """Takes note of a socket that has closed."""
        self._put(partial(self._club.drop, client))

    def ask(self, work: Callable[[Club], T]) -> Future[T]:
        """Has the room's thread do something for the application."""
        answer: Future[T] = Future()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    if self._ended:
                        raise StorageError("the card room has stopped")
                    answer.set_result(work(self._club))
                except Exception as error:
                    answer.set_exception(error)

        if not self._put(run):
            run()
        return answer

    def stop(self) -> None:
        """Ends the thread after the work in hand, and waits for that."""
        self._put(partial(setattr, self, "_stopping", True))
        self.stopped.exception()

    def _check(self) -> None:
        """Reads the whole ledger while play goes on, and stops the room if it is damaged."""

        def fail(error: Exception) -> None:
            raise error

        try:
            self._club.ledger.check()
        except FileFormatError as error:
            self._put(partial(fail, error))
        except StorageError:
            pass  # the room's thread meets that for itself

    # The thread.

    def _run(self) -> None:
        failure, wait = None, 0.0
        try:
            while not self._stopping:
                self._receive(wait)
                wait = self._work()
                self._post()
        except BaseException as error:
            failure = error
            trace = None if isinstance(error, PokerError) else error
            log.error("the card room has stopped: %s", error, exc_info=trace)
        with self._entering:
            self._ended = True
        try:
            with suppress(FileFormatError):
                self._receive(0)
            online = [one for there in self._club.online.values() for one in there]
            for client in {*online, *[call.client for call in self._waiting]}:
                self._club.drop(client, FAILED if failure else STOPPING)
            self._post()
            for pool in self._pool, self._club.bot_executor:
                pool.shutdown(cancel_futures=True)
        finally:
            if failure:
                self.stopped.set_exception(failure)
            else:
                self.stopped.set_result(None)

    def _receive(self, wait: float) -> None:
        try:
            items = [self._inbox.get(wait > 0, wait if wait > 0 else None)]
        except queue.Empty:
            return
        items += [self._inbox.get() for _ in range(self._inbox.qsize())]
        for item in items:
            if isinstance(item, Call):
                self._waiting.append(item)
            else:
                item()

    def _post(self) -> None:
        outgoing, self._club.outgoing = self._club.outgoing, []
        post(outgoing)

    def _work(self) -> float:
        """Does one round of work, and returns the seconds until the next is due."""
        try:
            if self._retry_at is None or self._recover(self._retry_at):
                self._serve_batch()
                self._serve_others()
                self._publisher.housekeeping()
                due = self._club.room.next_tick
                wait = _IDLE_SECONDS if due is None else due - time.time() + 0.001
                return 0 if self._waiting else min(wait, _IDLE_SECONDS)
        except StorageError as error:
            if self._retry_at is None:
                log.error("play has stopped: %s", error)
                self._tell_all("storage", _NO_STORAGE.capitalize() + ".")
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        waiting, self._waiting = self._waiting, []
        for call in waiting:
            self._answer(call, RequestError("storage", _NO_STORAGE))
        return _IDLE_SECONDS

    def _tell_all(self, kind: str, text: str) -> None:
        for name in self._club.online:
            self._club.notify(name, kind, text)

    def _check_storage(self) -> None:
        """Raises if the ledger cannot be written, or the room has a newer owner."""
        with self._club.room.batch():
            self._club.rows.mark()

    def _recover(self, retry_at: float) -> bool:
        if time.monotonic() < retry_at:
            return False
        self._check_storage()
        self._club.open_room()
        self._publisher.catch_up()
        self._retry_at = None
        log.warning("the database is back, and play goes on")
        self._tell_all("recovered", "The database is back, and play goes on.")
        return True

    # Requests.

    def _attempt(self, call: Call) -> Json | Job | RequestError | None:
        """Returns a request's result or its refusal. A failure of the ledger is raised."""
        client, caller = call.client, call.request.caller
        try:
            if client.gone or (caller != "anyone" and not client.name):
                raise RequestError("unauthorized", "sign in first")
            if caller == "host" and not self._club.member(client).host:
                raise RequestError("forbidden", "only the host may do that")
            return call.request.handler(self._club, client, **call.fields)
        except LEDGER_ERRORS:
            raise
        except Exception as error:
            return _refusal_for(call, error)

    def _serve_batch(self) -> None:
        """Commits the waiting actions and the room's tick together, or failing that one by one."""
        club, batch, others, held_up = self._club, [], [], set()
        for call in self._waiting:
            if call.request.batched and call.client not in held_up:
                batch.append(call)
            else:
                others.append(call)
                held_up.add(call.client)
        if batch:
            try:
                with club.room.batch():
                    outcomes = list(map(self._attempt, batch))
                    club.room.tick(club.now)
            except StorageError:
                self._check_storage()
                for call in batch:
                    self._serve_alone(call)
            else:
                self._publisher.publish()
                self._waiting = others
                for call, outcome in zip(batch, outcomes, strict=True):
                    self._answer(call, outcome)
                self._post()
                return
        club.room.tick(club.now)
        self._publisher.publish()
        self._post()

    def _serve_alone(self, call: Call) -> None:
        # The reply to a watch has the view that the next pushes follow on from.
        if is_watch := call.request.name == "watch":
            self._publisher.flush(call.fields["table"])
        outcome = self._attempt(call)
        if not is_watch:
            self._publisher.publish()
        self._waiting.remove(call)
        self._answer(call, outcome)
        if is_watch:
            self._publisher.publish()

    def _serve_others(self) -> None:
        until = time.monotonic() + _SLICE_SECONDS
        while self._waiting and time.monotonic() < until:
            self._serve_alone(self._waiting[0])

    def _answer(self, call: Call, outcome: Json | Job | RequestError | None) -> None:
        client = call.client
        if callable(outcome):
            if self._jobs[client.name] < limits.SLOW_JOBS:
                self._jobs[client.name] += 1
                self._pool.submit(self._do_job, call, client.name, outcome)
                return
            outcome = RequestError("limit", "wait for your earlier requests to be answered")
        if not isinstance(outcome, RequestError):
            self._club.outgoing.append(
                OutgoingFrame(client.outbox, reply(call.number, outcome), True)
            )
            return
        self._club.outgoing.append(
            OutgoingFrame(client.outbox, refusal(call.number, outcome), True)
        )
        client.failures += outcome.code in ("unauthorized", "anonymous")
        if client.failures >= limits.SIGN_IN_FAILURES:
            self._club.drop(client, MISBEHAVING)

    def _do_job(self, call: Call, name: str, job: Job) -> None:
        try:
            text = reply(call.number, job())
        except Exception as error:
            text = refusal(call.number, _refusal_for(call, error))
        self._put(
            partial(self._end_job, name, OutgoingFrame(call.client.outbox, text, is_reply=True))
        )

    def _end_job(self, name: str, answer: OutgoingFrame) -> None:
        self._jobs -= Counter([name])
        self._club.outgoing.append(answer)
