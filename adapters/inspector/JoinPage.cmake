# Joins page/ into one HTML file, and writes that as a C array.
# Usage: cmake -DSOURCES=file;... -DOUTPUT=file.c -P JoinPage.cmake
#
# The scripts are ES modules, so that tools can check them. Joined, they are one module: imports and
# `export` are dropped, so a top-level name must be unique, and main.js must come last.
cmake_minimum_required(VERSION 3.18)

function(base64_of_hex hex result)
  set(digits ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/)
  set(text "")
  string(REGEX MATCHALL "..." triples "${hex}00") # twelve bits each
  foreach(triple IN LISTS triples)
    foreach(part "0x${triple} >> 6" "0x${triple} & 63")
      math(EXPR index "${part}")
      string(SUBSTRING ${digits} ${index} 1 digit)
      string(APPEND text ${digit})
    endforeach()
  endforeach()
  string(REGEX REPLACE ".$" "=" text ${text}) # as the 32 bytes of a SHA-256 are padded
  set(${result} ${text} PARENT_SCOPE)
endfunction()

foreach(source IN LISTS SOURCES)
  file(READ "${source}" text)
  if(source MATCHES "[.]html$")
    set(page "${text}")
  elseif(source MATCHES "[.]css$")
    string(APPEND style "${text}")
  else()
    string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "${text}")
  endif()
endforeach()

# The page's policy lets this one script run, and no other.
string(SHA256 digest "${script}")
base64_of_hex(${digest} digest)
string(REPLACE "@DIGEST@" "${digest}" page "${page}")
string(REPLACE "<style></style>" "<style>${style}</style>" page "${page}")
string(REPLACE "<script type=\"module\"></script>" "<script type=\"module\">${script}</script>"
       page "${page}")

string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include \"page.h\"\n"
                       "const unsigned char page_bytes[] = {\n${bytes}};\n"
                       "const size_t page_size = sizeof page_bytes;\n")
