import re,zlib,os
a=*os.sys.argv,0,os.urandom(4)
S=re.sub
L=S('#.*|[^A-Z\n]','',open(a[2]).read().upper()).split()
w=L[zlib.crc32(os.fsencode(a[4]))%len(L)]
g=set()
while(n:=10-len(g-{*w}))*(F:="""
|======
|   |
|  \0 
|  
|   
|   	
|
""".translate(r'OT-\-//\||'[:10-n]+' '*n))and{*w}-g:g|={*S('[^A-Z]','',input(','.join(sorted(g))+f"({n} guesses left){F+' '.join(S(f'[^{g}]','_',w))}:").upper())}
print('You',['win!\n','lose!'+F][n<1]+'Word was',w)
