# Binds this process to its parent, raises the wall around it, and becomes the command. If a step fails, nothing runs.
# It is in Perl because Node cannot make a system call of its choice, and every Debian and Ubuntu has Perl.
#
#   launcher.pl CALLS FILTER [FILE...] -- [COMMAND...]
#
# CALLS has this architecture's numbers. FILTER is in hexadecimal, with PID for the process id, or is empty for no wall.

my ($prctl, $prlimit, $openat, $seccomp) = map { 0 + $_ } split /,/, shift;
my $filter = shift;
my @files;
push @files, shift while $ARGV[0] ne '--';
shift;

sub call {
  my ($what, $number, @arguments) = @_;
  my $result = syscall $number, @arguments, (0) x (5 - @arguments);
  return $result if $result >= 0;
  die "$what is not available: $!\n";
}

call 'The parent-death signal', $prctl, 1, 9;    # PR_SET_PDEATHSIG, SIGKILL

# A core dump would put a strategy on the disk, and on its clock. An RLIMIT_CORE of 1 also stops one that is piped.
my $limits = pack 'QQ', 1, 1;
syscall $prlimit, 0, 4, $limits, 0;

if ($filter ne '') {
  call 'no_new_privs', $prctl, 38, 1;

  # The 13 rights of Landlock's first version are enough, since the filter refuses all that later ones can.
  my $ruleset = call 'Landlock', 444, pack('Q', 2**13 - 1), 8;    # landlock_create_ruleset
  for my $path (@files) {
    # O_PATH. It stays open, or /proc could forget the file, and give its name to one that has no rule.
    my $file = syscall $openat, -100, $path, 0x200000, 0;
    # landlock_add_rule, with the rights to execute and to read
    call "Landlock for $path", 445, $ruleset, 1, pack('Ql', 1 | 4, $file) if $file >= 0;
  }
  call 'Landlock', 446, $ruleset;    # landlock_restrict_self

  $filter =~ s/PID/unpack 'H8', pack 'L', $$/ge;
  my $program = pack 'H*', $filter;
  # SECCOMP_SET_MODE_FILTER. Without SECCOMP_FILTER_FLAG_SPEC_ALLOW, Linux before 5.16 would slow the strategy down.
  call 'seccomp', $seccomp, 1, 4, pack('S x6 P', length($program) / 8, $program);
}

exit unless @ARGV;
exec { $ARGV[0] } @ARGV or die "$ARGV[0] cannot be run: $!\n";
