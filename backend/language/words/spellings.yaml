# Contractions and shorthand, rewritten before anything else is read.
can't: can not
cant: can not
cannot: can not
won't: will not
wont: will not
shan't: shall not
ain't: is not
dont: do not
doesnt: does not
didnt: did not
isnt: is not
arent: are not
wasnt: was not
havent: have not
hasnt: has not
couldnt: could not
wouldnt: would not
shouldnt: should not
mustnt: must not
let's: let us
lets: let us
it's: it is
that's: that is
thats: that is
there's: there is
theres: there is
what's: what is
whats: what is
where's: where is
wheres: where is
who's: who is
here's: here is
he's: he is
she's: she is
hes: he is
shes: she is
how's: how is
im: i am
ive: i have
youre: you are
theyre: they are
youve: you have
u: you
ur: your
ya: you
r: are
w/: with
w/o: without
b4: before
gonna: going to
rm: room
da: the
teh: the
hte: the
th: the
adn: and
nd: and
ot: to
fo: of
i.e.: ie
e.g.: like
"=>": "->"
"-->": "->"
"→": "->"
">": "->"
"@": at
"#": number
others: other ones
dinning: dining
form: from
someones: someone has
somebodys: somebody has
ill: i will
havnt: have not
youll: you will
youd: you would
wheredya: where did you
where'd: where did
y'all: you
yall: you
yer: your
kinda: kind of
wots: what 's
git: get
ukelele: ukulele
"no.": number
uke: ukulele
un: one
