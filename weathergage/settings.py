"""Settings. Those that a host can change are environment variables, listed in docs/hosting.md."""

import secrets
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from xstatic.pkg import leaflet

from weathergage import environment
from weathergage.data_folder import DATABASE
from weathergage.files import DRAFT

# A wheel carries the templates and static files inside the package; a clone, beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = environment.data_folder()
GIVEN_KEY = environment.given_key()
SECRET_KEY = GIVEN_KEY or environment.saved_key(DATA_DIR)
DEBUG = environment.debug()

# The address that players use, where it is not the one in the GM's own browser.
PUBLIC_URL = environment.public_url()
# With `serve --lan`, this computer's addresses for a GM to choose among, and their adapters' names.
LAN_ORIGINS: dict[str, str] = {}
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    # uvicorn takes the scheme and the client's address from a proxy that it trusts.
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# The origins that a campaign's webhook may name, besides Discord's own.
WEBHOOK_HOSTS = environment.webhook_hosts()

# Where this process keeps a backup's database while it writes or restores one.
OPEN_BACKUP_DIR = DATA_DIR / "backups" / f"{DRAFT}{secrets.token_hex(8)}"
DATABASES = {
    "default": environment.database(DATA_DIR) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True},
    "backup": {"ENGINE": "django.db.backends.sqlite3", "NAME": OPEN_BACKUP_DIR / DATABASE},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# What the engine needs from the game.
CAMPAIGN_MODEL = "campaigns.Campaign"
ACCESS_MODULE = "campaigns.access"
# Each is given the context of every action that has run to its end, and may add to it.
ACTION_FOLLOW_UPS = [
    "voyages.actions.follow_ups.follow_ships",
    "shipyard.actions.follow_ups.follow_party_ships",
]

INSTALLED_APPS = [
    "weathergage",
    "battles",
    "voyages",
    "shipyard",
    "world",
    "campaigns",
    "tables",
    "engine",
    "weathergage.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "weathergage.assets.compress_text",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaigns.middleware.renew_session",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "weathergage.limits.limit_size",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "weathergage.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "weathergage.templating.environment"},
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("leaflet", leaflet.BASE_DIR)]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "weathergage.assets.StampedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LOGIN_URL = "signin"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_CALLABLE = "weathergage.errors.locked_out"
# A player has no password, so their sign-in must outlast the gap between games.
SESSION_COOKIE_AGE = 400 * 24 * 3600
CSRF_FAILURE_VIEW = "weathergage.errors.form_expired"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

USE_I18N = False
TIME_ZONE = environment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "weathergage.logs.HideTokens"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
