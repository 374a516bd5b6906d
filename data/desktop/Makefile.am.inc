completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = data/desktop/completions/tilemap
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = data/desktop/completions/_tilemap
fishdir = $(datadir)/fish/vendor_completions.d
dist_fish_DATA = data/desktop/completions/tilemap.fish

mimedir = $(datadir)/mime/packages
dist_mime_DATA = data/desktop/chat-tilemap.xml

desktopdir = $(datadir)/applications
if HAVE_GTK
dist_desktop_DATA = data/desktop/chat-tilemap.desktop data/desktop/chat-tilemap-view.desktop
endif
