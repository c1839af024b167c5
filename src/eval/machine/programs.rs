//! Runs a program: quick steps for as long as they will do, and each of the others in full.

use super::quick::{self, Activation, CallStack};
use super::room::MAX_CALLS;
use super::routines::wrong_count;
use super::{FrameExtent, Machine, loops};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::base::source::Span;
use crate::eval::code::{Compiled, Routine};
use crate::eval::compile;
use crate::eval::program::{LoopExtent, Step};
use crate::eval::value::Value;

/// The steps that leaving the quick loop, and going back to it, take.
const FULL_STEP: u64 = 4;

impl<'a> Machine<'_, 'a> {
    /// Runs the program of a loop or a block that stands in some code which has none.
    pub(super) fn run_inside(&mut self, code: &Compiled) -> Outcome<Value> {
        // Its registers follow its variables, so those move to a frame of its own.
        self.budget.count(code.frame as u64);
        let outer = self.begin_frame(code.frame, code.home);
        let own = self.innermost.base;
        let exchange = |frames: &mut [Value]| {
            for slot in 0..code.frame {
                frames.swap(outer.base + slot, own + slot);
            }
        };

        exchange(&mut self.frames);
        let result = self.run_program(code);
        exchange(&mut self.frames);

        self.leave(outer);
        result
    }

    /// Runs a program on the innermost frame.
    pub(super) fn run_program<'p>(&mut self, code: &'p Compiled) -> Outcome<Value>
    where
        'a: 'p,
    {
        let running = Activation { code, base: self.innermost.base, at: 0 };
        self.make_room(running.end());

        let calls_outside = self.calls;
        let most_callers = MAX_CALLS.saturating_sub(calls_outside);
        let mut calls = CallStack { running, callers: Vec::new(), most_callers };

        self.run_calls(&mut calls, calls_outside)
            .map_err(|error| self.unwind(error, calls, calls_outside))
    }

    fn run_calls<'p>(&mut self, calls: &mut CallStack<'p>, calls_outside: usize) -> Outcome<Value>
    where
        'a: 'p,
    {
        loop {
            let fuel = self.steps_until_pause() as i64;
            let left = quick::run(calls, &mut self.frames, &self.memory, fuel);
            self.budget.count((fuel - left) as u64 + FULL_STEP);

            let Activation { code, at, .. } = calls.running;
            let (step, place) = &code.program.steps[at];
            self.resume(calls, calls_outside);
            self.watch(place)?;
            if left <= 0 {
                continue;
            }

            match step {
                Step::Return(value) => {
                    let value = self.take(value);
                    let Some((caller, to)) = calls.callers.pop() else { return Ok(value) };
                    self.leave(self.innermost);
                    self.frames[to] = value;
                    calls.running = Activation { at: caller.at + 1, ..caller };
                }
                &Step::Invoke { to, slot, first, count } => {
                    let callee = Activation {
                        code: self.callee(slot, count, place)?,
                        base: self.innermost.base + first,
                        at: 0,
                    };
                    self.make_room(callee.end());
                    if !calls.has_room(callee, self.frames.len()) {
                        return Err(self.too_deep(place));
                    }
                    calls.callers.push((
                        std::mem::replace(&mut calls.running, callee),
                        self.innermost.base + to,
                    ));
                }
                _ => calls.running.at = self.full_step(code, at).at(place)?.unwrap_or(at + 1),
            }
        }
    }

    /// Makes the running activation the one that the rest of the machine sees.
    #[inline(always)]
    fn resume(&mut self, calls: &CallStack, calls_outside: usize) {
        let Activation { code, base, .. } = calls.running;
        self.innermost = FrameExtent {
            base,
            variables: code.frame,
            registers: code.program.registers,
            home: code.home,
        };
        self.calls = calls_outside + calls.callers.len();
    }

    /// The program of a definition, which the quick loop can then call by itself.
    fn callee(&mut self, slot: usize, arguments: usize, place: &Span) -> Outcome<&'a Compiled> {
        let routine = self.names.routine(slot)?;
        if routine.parameters.len() != arguments {
            return Err(wrong_count(routine, arguments).at(place.clone()));
        }

        let code = routine.program();
        if self.memory.callees.len() <= slot {
            self.memory.callees.resize(slot + 1, None);
        }
        self.memory.callees[slot] = Some((routine, code));
        Ok(code)
    }

    /// Adds to an error each loop and call that it leaves.
    #[cold]
    fn unwind(
        &mut self,
        mut error: Diagnostic,
        mut calls: CallStack,
        calls_outside: usize,
    ) -> Diagnostic {
        loop {
            self.resume(&calls, calls_outside);
            let Activation { code, at, .. } = calls.running;
            for extent in code.program.loops.iter().filter(|extent| extent.steps.contains(&at)) {
                error = error.traced(format!("when {}", self.case_of(extent)));
            }

            let Some((caller, _)) = calls.callers.pop() else { return error };
            if let (Step::Invoke { slot, .. }, place) = &caller.code.program.steps[caller.at]
                && let Ok(routine) = self.names.routine(*slot)
            {
                error = self.error_in_call(error, routine, caller.code.home, place);
            }
            calls.running = caller;
        }
    }

    fn case_of(&self, extent: &LoopExtent) -> String {
        let state = self.slot(extent.state);
        let item = match self.slot(extent.state + 1) {
            Value::Integer(taken) if !extent.is_range => loops::item(state, *taken as usize - 1),
            _ => Some(state.clone()),
        };
        self.worded_case(&extent.variable, &item.unwrap_or_default())
    }
}

impl Routine {
    /// Its program, which is made when it is first needed.
    pub(super) fn program(&self) -> &Compiled {
        self.compiled.get_or_init(|| compile::routine(self))
    }
}
