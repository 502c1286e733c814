#include "server/http/studio/studio_files.h"

#ifdef MIEN_STUDIO_DIR
// The assembler copies a file in far sooner than a compiler parses an array.
#define MIEN_EMBED(name, file)                                            \
  asm(".pushsection .rodata\n" #name "_begin: .incbin \"" MIEN_STUDIO_DIR \
      "/" file "\"\n" #name "_end:\n.popsection");                        \
  extern "C" const char name##_begin[], name##_end[]

MIEN_EMBED(mien_studio_html, "index.html");
MIEN_EMBED(mien_studio_js, "studio.js");
MIEN_EMBED(mien_studio_css, "studio.css");
#endif

namespace mien {

const std::vector<StudioFile>& StudioFiles() {
  static const std::vector<StudioFile> files = {
#ifdef MIEN_STUDIO_DIR
      {"/index.html", "text/html; charset=utf-8",
       std::make_shared<std::string>(+mien_studio_html_begin,
                                     +mien_studio_html_end)},
      {"/studio.js", "text/javascript; charset=utf-8",
       std::make_shared<std::string>(+mien_studio_js_begin,
                                     +mien_studio_js_end)},
      {"/studio.css", "text/css; charset=utf-8",
       std::make_shared<std::string>(+mien_studio_css_begin,
                                     +mien_studio_css_end)},
#endif
  };
  return files;
}

}  // namespace mien
