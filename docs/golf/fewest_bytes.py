import re,zlib,os
_,_,f,*s=os.sys.argv
L=re.sub('#.*|[^A-Z\n]','',open(f).read().upper()).split()
w=L[zlib.crc32(s[1].encode()if s else os.urandom(4))%len(L)]
g=set()
while(F:='|======\n|   |\n| \3 \0 \5\n|  \2\1\4\n|  \6 \7\n|  \b \t\n|\n'.translate(r'OT-\-//\||'[:(m:=len(g-{*w}))].ljust(10)))*(m<10)and{*w}-g:g|={*re.findall('[A-Z]',input(','.join(sorted(g))+f'({10-m} guesses left)\n'+F+' '.join(re.sub(f'[^{g}]','_',w))+':').upper())}
print('You',['win!\n','lose!\n'+F][m>9]+'Word was',w)
