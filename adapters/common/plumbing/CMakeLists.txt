# What any adapter may need and libc lacks. Of the kit it knows only errors and terms.
ckit_inner_library(plumbing array.c builder.c draft.c error.c file.c text.c)
target_include_directories(ckit_plumbing PRIVATE
                           $<TARGET_PROPERTY:ckit_static,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(ckit_plumbing PRIVATE _GNU_SOURCE) # for vasprintf()
