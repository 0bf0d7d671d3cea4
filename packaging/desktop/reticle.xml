<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-reticle-trace">
    <comment>Reticle trace</comment>
    <icon name="reticle"/>
    <glob pattern="*.rtrace"/>
    <magic>
      <match type="string" offset="0" value="\x89RTRACE\n"/>
    </magic>
  </mime-type>
</mime-info>
