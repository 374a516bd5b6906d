noinst_LIBRARIES += chat/libchat.a
chat_libchat_a_SOURCES = chat/bridge.c chat/bridge.h
chat_libchat_a_SOURCES += chat/joiner.c chat/joiner.h
chat_libchat_a_SOURCES += chat/line.h
chat_libchat_a_SOURCES += chat/markup.c chat/markup.h
chat_libchat_a_SOURCES += chat/place.h
chat_libchat_a_SOURCES += chat/scanner.c chat/scanner.h
chat_libchat_a_SOURCES += chat/spans.c chat/spans.h
