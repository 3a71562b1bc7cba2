//! A bucket queue: cheapest first, and among equals first come, first served.

/// For each cost there is a list, and all the lists are linked through one vector.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    buckets: Vec<Bucket>,
    /// Numbered from 1.
    entries: Vec<Entry>,
    /// No bucket before this has anything left.
    cost: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    first: u32,
    last: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    item: u32,
    next: u32,
}

const NONE: u32 = 0;

/// Room for most searches, so that they seldom have to grow.
const USUAL_COSTS: usize = 32;
const USUAL_ENTRIES: usize = 120;

impl Queue {
    /// Must come before any use.
    pub fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize(USUAL_COSTS, Bucket::default());
        self.entries.clear();
        self.entries.reserve(USUAL_ENTRIES);
        self.entries.push(Entry::default());
        self.cost = 0;
    }

    /// At no less than the cost last popped.
    #[inline]
    pub fn push(&mut self, cost: usize, item: u32) {
        if self.buckets.len() <= cost {
            self.grow(cost);
        }
        let (bucket, entry) = (&mut self.buckets[cost], self.entries.len() as u32);
        self.entries[bucket.last as usize].next = entry;
        *bucket = Bucket { first: if bucket.first == NONE { entry } else { bucket.first }, last: entry };
        self.entries.push(Entry { item, next: NONE });
    }

    /// The next item and its cost. It begins no bucket that is not below `budget`, but finishes one that it has begun.
    #[inline]
    pub fn pop(&mut self, budget: i32) -> Option<(i32, u32)> {
        while self.buckets.get(self.cost)?.first == NONE {
            self.cost += 1;
            if self.cost as i32 >= budget {
                return None;
            }
        }
        let bucket = &mut self.buckets[self.cost];
        let Entry { item, next } = self.entries[bucket.first as usize];
        bucket.first = next;
        Some((self.cost as i32, item))
    }

    #[cold]
    fn grow(&mut self, cost: usize) {
        self.buckets.resize(2 * cost, Bucket::default());
    }
}
