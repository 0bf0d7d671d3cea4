# Copies the header FRONT, and all that it includes from the checkout FROM, into the folder TO. Their includes
# gain "reticle/", so that a name such as base/error.h cannot meet one of the user's.
cmake_minimum_required(VERSION 3.25)

function(gather source name)
    if(EXISTS ${TO}/${name})
        return()
    endif()
    file(READ ${source} text)
    string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
    string(REPLACE "#include \"" "#include \"reticle/" text "${text}")
    file(WRITE ${TO}/${name} "${text}")
    list(TRANSFORM includes REPLACE "#include \"" "")
    foreach(header ${includes})
        gather(${FROM}/${header} ${header})
    endforeach()
endfunction()

file(REMOVE_RECURSE ${TO})
gather(${FRONT} reticle.h)
