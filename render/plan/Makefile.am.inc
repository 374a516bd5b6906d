render_librender_a_SOURCES += render/plan/action.c render/plan/action.h
render_librender_a_SOURCES += render/plan/ground.c render/plan/ground.h
render_librender_a_SOURCES += render/plan/legend.c render/plan/legend.h
render_librender_a_SOURCES += render/plan/marks.c render/plan/marks.h
render_librender_a_SOURCES += render/plan/page.h
render_librender_a_SOURCES += render/plan/plan.c render/plan/plan.h
