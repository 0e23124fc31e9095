"""The global rate limit and those of the routes, with their headers."""

import hashlib
import math
from dataclasses import dataclass

# Requests, and seconds. Discord publishes only the global figure; the rest are of the size that bots meet.
GLOBAL, USUAL = (50, 1), (5, 1)
ROUTES = {
    "POST /channels/{channel}/messages": (5, 5),
    "PATCH /channels/{channel}/messages/{message}": (5, 5),
    "POST /guilds/{guild}/channels": (5, 5),
    "PUT /channels/{channel}/permissions/{member}": (10, 10),
    "DELETE /channels/{channel}/permissions/{member}": (10, 10),
    "POST /webhooks/{application}/{token}": (5, 2),
}


@dataclass
class Bucket:
    limit: int
    seconds: float
    used: int = 0
    resets_at: float = 0

    def take(self, now):
        if now >= self.resets_at:
            self.used, self.resets_at = 0, now + self.seconds
        self.used += 1
        return self.used <= self.limit

    def reset_after(self, now):
        return math.ceil((self.resets_at - now) * 1000) / 1000


class RateLimits:
    def __init__(self, clock):
        self.enforced = True
        self._clock, self._global, self._buckets = clock, Bucket(*GLOBAL), {}

    def take(self, route, parameters):
        """Counts a request. Returns the headers of its response, and the body of a 429 if it is one too many."""
        if not self.enforced:
            return {}, None
        now = self._clock.now()
        # Answers to interactions are outside the global limit.
        if "token" not in parameters and not self._global.take(now):
            return _too_many({"X-RateLimit-Global": "true"}, "global", self._global.reset_after(now))
        resource = parameters.get("channel") or parameters.get("guild") or parameters.get("token")
        bucket = self._buckets.setdefault((route, resource), Bucket(*ROUTES.get(route, USUAL)))
        allowed = bucket.take(now)
        headers = {
            "X-RateLimit-Bucket": hashlib.sha256(route.encode()).hexdigest()[:32],
            "X-RateLimit-Limit": str(bucket.limit),
            "X-RateLimit-Remaining": str(max(0, bucket.limit - bucket.used)),
            "X-RateLimit-Reset": f"{bucket.resets_at:.3f}",
            "X-RateLimit-Reset-After": str(bucket.reset_after(now)),
        }
        return (headers, None) if allowed else _too_many(headers, "user", bucket.reset_after(now))


def _too_many(headers, scope, seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": scope == "global"}
    return headers | {"X-RateLimit-Scope": scope, "Retry-After": str(math.ceil(seconds))}, body
