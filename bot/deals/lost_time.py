"""The time in which a server's people could not play, for deadlines that lie days ahead."""

from bot.tables.model.hold import Hold, HoldReason, Service

WORTH_GIVING_BACK = 60
"""Outages move a deadline once they add up to this many seconds, so a restart edits nothing."""


def lost_time(service: Service, hold: Hold | None) -> tuple[float, Hold | None]:
    """Return the seconds to give back now, and the hold that lasts while the server is away.

    If any are given back, the caller has allowed for all of the service's outages.
    """
    if service.obstacle is HoldReason.INTERRUPTED:
        return 0, hold
    if service.obstacle:
        return 0, hold or Hold(service.obstacle, service.now)
    lost = service.lost
    if hold:
        earlier = (min(each.ended, hold.since) - each.began for each in service.outages)
        lost = service.now - hold.since + sum(max(each, 0) for each in earlier)
    return lost if lost >= WORTH_GIVING_BACK else 0, None
