//! The storage of an array. It is a plain `Vec`, which is quickest to index, until a long one is changed near its
//! front. Then it becomes a ring, so that using it as a queue does not take quadratic time.

use std::collections::VecDeque;

use super::Value;

/// Moving this many items costs about as much as anything else that a statement does.
const CHEAP_TO_MOVE: usize = 64;

/// Only one of the two is in use.
#[derive(Clone, Default)]
pub struct Items {
    pub straight: Vec<Value>,
    #[expect(clippy::box_collection, reason = "few arrays have one, and all should be small")]
    ring: Option<Box<VecDeque<Value>>>,
}

impl Items {
    pub fn is_ring(&self) -> bool {
        self.ring.is_some()
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.ring.as_ref().map_or(self.straight.len(), |ring| ring.len())
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<&Value> {
        self.straight.get(position).or_else(|| self.ring.as_ref()?.get(position))
    }

    #[inline]
    pub fn get_mut(&mut self, position: usize) -> Option<&mut Value> {
        self.straight.get_mut(position).or_else(|| self.ring.as_mut()?.get_mut(position))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.straight.iter().chain(self.ring.iter().flat_map(|ring| ring.iter()))
    }

    /// For work on every item, which takes linear time anyway.
    #[inline]
    pub fn straightened(&mut self) -> &mut Vec<Value> {
        if let Some(ring) = self.ring.take() {
            self.straight = (*ring).into();
        }
        &mut self.straight
    }

    fn ring_for_change_at(&mut self, position: usize) -> Option<&mut VecDeque<Value>> {
        if self.straight.len() > CHEAP_TO_MOVE && position < self.straight.len() / 16 {
            self.ring = Some(Box::new(std::mem::take(&mut self.straight).into()));
        }
        self.ring.as_deref_mut()
    }

    #[inline]
    pub fn push(&mut self, item: Value) {
        match &mut self.ring {
            Some(ring) => ring.push_back(item),
            None => self.straight.push(item),
        }
    }

    pub fn insert(&mut self, position: usize, item: Value) {
        match self.ring_for_change_at(position) {
            Some(ring) => ring.insert(position, item),
            None => self.straight.insert(position, item),
        }
    }

    pub fn remove(&mut self, position: usize) {
        match self.ring_for_change_at(position) {
            Some(ring) => drop(ring.remove(position)),
            None => self.straight.remove(position).discard(),
        }
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Items {
        Items { straight: items.into_iter().collect(), ring: None }
    }
}
