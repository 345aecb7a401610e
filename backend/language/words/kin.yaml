# A describing word, and the words in a scene that also satisfy it.
wood: oak, pine, mahogany, walnut, teak, bamboo
metal: steel, iron, aluminium, brass, copper, chrome
metallic: metal, steel, iron, aluminium, brass, copper, chrome
stainless: steel
glass: crystal
ceramic: porcelain, clay, terracotta
china: porcelain, ceramic
marble: marbled
stone: marble, granite, concrete
fabric: cotton, wool, linen, silk, velvet, denim, canvas, polyester, synthetic
cloth: fabric, cotton, wool, linen, silk
woollen: wool
woolen: wool
paper: cardboard
cream: beige, ivory
beige: tan, cream
tan: beige
navy: blue
violet: purple
see: clear
big: large, sized
large: big, sized
huge: large, sized
bigger: large, sized
larger: large, sized
biggest: large, sized
largest: large, sized
heavy: weighty
little: small, handheld, portable
small: handheld, portable, compact
tiny: small, handheld
smaller: small, handheld, portable
smallest: small, handheld, portable
shiny: glossy, polished
matt: matte
