#!/usr/bin/env perl
# The gallows game through the stage `lines`.
use strict;
use warnings;

$| = 1;
my %option = @ARGV;
open my $list, '<', $option{'--words'} or die "$option{'--words'}: $!";
my $word = uc(<$list>) =~ s/[^A-Z]//gr;
my @parts = split //, 'OT-\\-//\\||';
my %guessed;

while (1) {
    my $misses = grep { index($word, $_) < 0 } keys %guessed;
    my $figure = "|======\n|   |\n| 3 0 5\n|  214\n|  6 7\n|  8 9\n|\n"
        =~ s/(\d)/$1 < $misses ? $parts[$1] : ' '/ger;
    my $board = join ' ', map { $guessed{$_} ? $_ : '_' } split //, $word;
    if ($misses >= 10) { print "You lose!\n$figure"; last }
    if ($board !~ /_/) { print "You win!\n"; last }
    printf "%s(%d guesses left)\n%s%s:", join(',', sort keys %guessed), 10 - $misses, $figure, $board;
    $guessed{$_} = 1 for uc(<STDIN> // exit 1) =~ /[A-Z]/g;
}
print "Word was $word\n";
