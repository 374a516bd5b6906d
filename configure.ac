AC_INIT([chat-tilemap], [1.0.0])
AC_CONFIG_SRCDIR([map/map.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install the package pkg-config, or run scripts/install-deps])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([install the package pkg-config, or run scripts/install-deps])])

dnl TMAP_MISSING(WHAT, DEBIAN-PACKAGE): the error waits, so that one run names everything.
missing=
AC_DEFUN([TMAP_MISSING], [missing="$missing
  $1: install the package $2"])

AC_PATH_PROG([PYTHON], [python3], [], [/usr/bin:$PATH])
AS_IF([test -z "$PYTHON"], [TMAP_MISSING([python3], [python3])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARN_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wpointer-arith"
WARN_CFLAGS="$WARN_CFLAGS -Wno-unused-parameter -Wno-missing-field-initializers -Wno-overlength-strings"
AS_IF([test "$enable_werror" = yes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])
AC_SUBST([WARN_CFLAGS])

dnl Other people's headers are system headers, so that their warnings are not ours.
AC_DEFUN([TMAP_SYSTEM_HEADERS], [$1_CFLAGS=`echo " $$1_CFLAGS" | sed 's/ -I/ -isystem /g'`])

dnl TMAP_REQUIRE(VARIABLE, MODULES, DEBIAN-PACKAGE)
AC_DEFUN([TMAP_REQUIRE], [
  PKG_CHECK_MODULES([$1], [$2], [], [TMAP_MISSING([$2], [$3])])
  TMAP_SYSTEM_HEADERS([$1])
])

dnl TMAP_OPTIONAL(VARIABLE, NAME, MODULES, PACKAGE): --without-NAME leaves the part out, --with-NAME insists on it.
AC_DEFUN([TMAP_OPTIONAL], [
  AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out the part that needs $4])])
  have_$2="no (turned off)"
  AS_IF([test "$with_$2" != no], [PKG_CHECK_MODULES([$1], [$3], [have_$2=yes], [have_$2="no (needs $4)"])])
  AS_IF([test "$with_$2" = yes && test "$have_$2" != yes], [TMAP_MISSING([$3], [$4])])
  TMAP_SYSTEM_HEADERS([$1])
  AM_CONDITIONAL([HAVE_$1], [test "$have_$2" = yes])
])

TMAP_REQUIRE([GLIB], [glib-2.0 >= 2.74], [libglib2.0-dev])
TMAP_REQUIRE([GMODULE], [gmodule-no-export-2.0], [libglib2.0-dev])
TMAP_REQUIRE([XML], [libxml-2.0], [libxml2-dev])
TMAP_REQUIRE([ZLIB], [zlib], [zlib1g-dev])
TMAP_REQUIRE([ZSTD], [libzstd], [libzstd-dev])
TMAP_REQUIRE([JANSSON], [jansson], [libjansson-dev])
TMAP_REQUIRE([CURL], [libcurl >= 7.85], [libcurl4-openssl-dev])
TMAP_REQUIRE([CAIRO], [cairo], [libcairo2-dev])
TMAP_REQUIRE([PANGO], [pangocairo], [libpango1.0-dev])
TMAP_REQUIRE([PNG], [libpng], [libpng-dev])
TMAP_REQUIRE([JPEG], [libjpeg], [libjpeg-dev])
AC_CHECK_LIB([gif], [DGifOpen], [AC_SUBST([GIF_LIBS], [-lgif])], [TMAP_MISSING([giflib], [libgif-dev])])
TMAP_REQUIRE([WEBPDEMUX], [libwebp libwebpdemux], [libwebp-dev])
TMAP_REQUIRE([SECCOMP], [libseccomp], [libseccomp-dev])
TMAP_REQUIRE([DEFLATE], [libdeflate], [libdeflate-dev])
TMAP_REQUIRE([WEBP], [libwebp libwebpmux], [libwebp-dev])
TMAP_REQUIRE([WEB], [libmicrohttpd >= 0.9.74 gio-2.0], [libmicrohttpd-dev])
TMAP_REQUIRE([CHAFA], [chafa], [libchafa-dev])

TMAP_OPTIONAL([GTK], [gtk], [gtk+-3.0 >= 3.24], [libgtk-3-dev])
TMAP_OPTIONAL([HEXCHAT], [hexchat], [hexchat-plugin gtk+-2.0], [hexchat-dev libgtk2.0-dev])
TMAP_OPTIONAL([ZOITECHAT], [zoitechat], [zoitechat-plugin gtk+-3.0], [zoitechat-dev libgtk-3-dev])
TMAP_OPTIONAL([WEECHAT], [weechat], [weechat], [weechat-dev])
TMAP_OPTIONAL([PIDGIN], [pidgin], [pidgin], [pidgin-dev])
TMAP_OPTIONAL([IRSSI], [irssi], [irssi-1], [irssi-dev])
TMAP_OPTIONAL([CHECK], [check], [check], [check])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([these are missing:$missing
On Debian, scripts/install-deps installs them.])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([chat-tilemap $VERSION will build, for $prefix:

  tilemap program    yes
  map window         $have_gtk
  HexChat plugin     $have_hexchat
  ZoiteChat plugin   $have_zoitechat
  WeeChat plugin     $have_weechat
  Pidgin plugin      $have_pidgin
  Irssi plugin       $have_irssi
  unit tests         $have_check
])
