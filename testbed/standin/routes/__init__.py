"""The REST routes by name. A handler takes the stand-in and a `Call`, and returns the JSON body."""

from testbed.standin.routes import channels, interactions, startup

_MESSAGES = "/channels/{channel}/messages"
_WEBHOOK = "/webhooks/{application}/{token}"

ROUTES = {
    "login": ("GET", "/users/@me", startup.login),
    "application": ("GET", "/oauth2/applications/@me", startup.application),
    "gateway": ("GET", "/gateway/bot", startup.gateway),
    "time": ("GET", "/gateway", startup.gateway),
    "sync": ("PUT", "/applications/{application}/commands", startup.sync),
    "channel": ("GET", "/channels/{channel}", channels.describe),
    "send": ("POST", _MESSAGES, channels.send),
    "history": ("GET", _MESSAGES, channels.history),
    "fetch": ("GET", _MESSAGES + r"/{message:\d+}", channels.fetch),
    "edit": ("PATCH", _MESSAGES + "/{message}", channels.edit),
    "delete": ("DELETE", _MESSAGES + "/{message}", channels.delete),
    "pin": ("PUT", _MESSAGES + "/pins/{message}", channels.pin),
    "unpin": ("DELETE", _MESSAGES + "/pins/{message}", channels.unpin),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback", interactions.callback),
    "followup": ("POST", _WEBHOOK, interactions.followup),
    "fetch_reply": ("GET", _WEBHOOK + "/messages/{message}", interactions.fetch_reply),
    "edit_reply": ("PATCH", _WEBHOOK + "/messages/{message}", interactions.edit_reply),
    "delete_reply": ("DELETE", _WEBHOOK + "/messages/{message}", interactions.delete_reply),
}
