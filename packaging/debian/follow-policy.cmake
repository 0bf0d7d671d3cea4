# CPack runs this on the staged files, for what Debian does differently from other prefixes.
if(CPACK_RETICLE_CONDA_PREFIX)
    message(FATAL_ERROR "A package cannot depend on the libraries in ${CPACK_RETICLE_CONDA_PREFIX}. "
        "scripts/package builds one with Debian's.")
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
execute_process(COMMAND gzip -9n ${share}/man/man1/reticle.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

# These packages are compiled in, so their notices go with the copyright.
set(compiled_in glslang-dev libcli11-dev libfmt-dev libglm-dev libimgui-dev libspirv-cross-c-shared-dev
    libvulkan-dev libxbyak-dev libxxhash-dev libzstd-dev nlohmann-json3-dev spirv-headers spirv-tools)
file(READ ${share}/doc/reticle/LICENSE text)
list(JOIN compiled_in "\n  " names)
string(APPEND text "\nReticle's programs contain code from these Debian packages, under their own licences.\n"
    "Their notices are in /usr/share/doc/reticle/notices.\n\n  ${names}\n")
file(WRITE ${share}/doc/reticle/copyright "${text}")
file(MAKE_DIRECTORY ${share}/doc/reticle/notices)
foreach(name ${compiled_in})
    if(EXISTS /usr/share/doc/${name}/copyright)
        file(COPY_FILE /usr/share/doc/${name}/copyright ${share}/doc/reticle/notices/${name})
    else()
        message(WARNING "The package will lack the notice of ${name}, since this system has none.")
    endif()
endforeach()

# Whatever the umask is.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
