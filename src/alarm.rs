//! Flags that other threads raise to get a running program's attention.
//!
//! They share one static word, so that each loop and call can check them all with a single load.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed, Ordering::SeqCst};

static RAISED: AtomicU16 = AtomicU16::new(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Alarm {
    /// Ctrl-C.
    Interrupt = 1,
    /// The system wants the process to end.
    Terminate = 1 << 1,
    Timeout = 1 << 2,
    WindowClosed = 1 << 3,
    /// `--watch` saw a save.
    Restart = 1 << 4,
    /// Nobody reads the program's output any more.
    OutputClosed = 1 << 5,
    /// `--frames` has been reached.
    LastFrame = 1 << 6,
    LowMemory = 1 << 7,
    /// There is routine work to do: a picture to show, or a typed line to run.
    Errand = 1 << 8,
}

impl Alarm {
    /// The alarms that stop whatever the program is doing, most urgent first.
    const STOPPING: [Alarm; 7] = [
        Alarm::Terminate,
        Alarm::Timeout,
        Alarm::OutputClosed,
        Alarm::Interrupt,
        Alarm::WindowClosed,
        Alarm::Restart,
        Alarm::LastFrame,
    ];

    /// For a process that ends because of it.
    pub fn exit_status(self) -> u8 {
        match self {
            Alarm::Timeout => 124,
            Alarm::Interrupt => 130,
            Alarm::Terminate => 143,
            _ => 0,
        }
    }

    /// Lowers all the flags that stop a program, and gives the most urgent.
    pub fn take_stopping() -> Option<Alarm> {
        Alarm::STOPPING.into_iter().filter(|alarm| alarm.take()).reduce(|first, _| first)
    }

    pub fn raise(self) {
        RAISED.fetch_or(self as u16, SeqCst);
    }

    pub fn is_raised(self) -> bool {
        RAISED.load(SeqCst) & self as u16 != 0
    }

    /// Lowers the flag, and tells whether it was up.
    pub fn take(self) -> bool {
        RAISED.fetch_and(!(self as u16), SeqCst) & self as u16 != 0
    }

    #[inline(always)]
    pub fn any() -> bool {
        RAISED.load(Relaxed) != 0
    }

    pub fn stopping() -> Option<Alarm> {
        Alarm::any().then(|| Alarm::STOPPING.into_iter().find(|alarm| alarm.is_raised())).flatten()
    }
}
