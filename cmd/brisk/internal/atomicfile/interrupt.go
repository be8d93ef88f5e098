package atomicfile

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// hangUp is SIGHUP, which not every system names.
const hangUp = syscall.Signal(1)

// An interruptGuard lets a command clean up before a signal ends it.
type interruptGuard struct {
	signals chan os.Signal
	idle    chan struct{} // closed when no signal has come, and none can
}

// hold keeps signals back, for onInterrupt. Those that are ignored, as under nohup, stay so.
func (g *interruptGuard) hold() {
	g.signals = make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(s) {
			signal.Notify(g.signals, s)
		}
	}
}

// onInterrupt has a signal since hold, if that was called, run cleanUp and end the process.
func (g *interruptGuard) onInterrupt(cleanUp func()) {
	if g.signals == nil {
		return
	}
	g.idle = make(chan struct{})
	go func() {
		s, ok := <-g.signals
		if !ok {
			close(g.idle)
			return
		}
		cleanUp()
		// A shell stops its script only if the signal itself ends the process.
		signal.Stop(g.signals)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(1)
	}()
}

// release undoes hold. It doesn't return if a signal is being handled.
func (g *interruptGuard) release() {
	signal.Stop(g.signals)
	close(g.signals)
	if g.idle != nil {
		<-g.idle
	}
}
