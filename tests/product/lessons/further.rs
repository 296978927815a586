use std::f64::consts::TAU;

use super::{PRINTED, Run, assert_near, steps};

/// The times, in frames, at which a signal rises through 0.
fn rises(signal: impl Iterator<Item = f64>) -> Vec<f64> {
    let signal = Vec::from_iter(signal);
    let crossings = (0..).zip(steps(&signal)).filter(|&(_, (before, after))| before < 0.0 && after >= 0.0);
    crossings.map(|(frame, (before, after))| f64::from(frame) + before / (before - after)).collect()
}

/// Each row is the distance from rest, then the two energies that are charted.
#[track_caller]
fn assert_oscillates(rows: &[[f64; 3]], period: f64, energy: f64) {
    let times = rises(rows.iter().map(|row| row[0]));
    assert!(times.len() >= 3, "it swings");
    for (earlier, later) in steps(&times) {
        assert_near([later - earlier], [period], period * 0.02);
    }
    for [_, kinetic, potential] in rows {
        assert_near([kinetic + potential], [energy], energy * 0.01);
    }
}

#[test]
fn forces_let_all_masses_fall_alike_without_drag() {
    let depths = |change| Run::of("forces").frames(1).enter(change).frames(59).show_each("balls", "item.pos.y").rows();
    let free_fall = 55.0 + 0.15 * (60.0 * 61.0 / 2.0);
    assert_near(depths("drag = 0").concat().try_into().unwrap(), [free_fall; 5], PRINTED);
    assert!(steps(&depths("")).all(|([light], [heavy])| light < heavy && heavy < free_fall));
}

#[test]
fn forces_divide_the_wind_by_the_mass() {
    let run = Run::of("forces").events(&["0 mouse 9 9", "0 press left"]).frames(20);
    let speeds = run.show_each("balls", "item.vel.x").rows::<1>().concat();
    assert_near(speeds.try_into().unwrap(), [1.0, 2.0, 4.0, 8.0, 16.0].map(|mass| 20.0 * 0.1 / mass), PRINTED);
}

#[test]
fn spring_has_the_period_that_theory_gives() {
    let rows = Run::of("spring").follow(520, "pos.x - 320, kinetic, potential").rows();
    assert_oscillates(&rows, TAU * (2.0f64 / 0.005).sqrt(), 0.005 * 180.0 * 180.0 / 2.0);
}

#[test]
fn pendulum_has_the_period_that_theory_gives() {
    let rows = Run::of("pendulum").follow(630, "pos.x - 200, kinetic, potential").rows();
    assert_oscillates(&rows, TAU * (300.0f64 / 0.5).sqrt(), 0.5 * 300.0 * (1.0 - 25f64.to_radians().cos()));
}

#[test]
fn orbit_keeps_its_energy_for_ten_turns() {
    let rows = Run::of("orbit").follow(3300, "pos - sun, vel").rows();
    assert!(rises(rows.iter().map(|row| row[1])).len() >= 11);
    let energy = 1.9 * 1.9 / 2.0 - 2000.0 / 260.0;
    for [x, y, vx, vy] in rows {
        assert_near([(vx * vx + vy * vy) / 2.0 - 2000.0 / x.hypot(y)], [energy], -energy * 0.01);
    }
}

#[test]
fn collisions_keep_momentum_and_energy_in_each_impact() {
    // Every pair of the lesson's own balls is put in contact, at an angle of its own.
    let state = "a.mass, a.vel, b.mass, b.vel";
    let rows = Run::of("collisions")
        .frames(1)
        .enter("for first = 0 to 23\nfor second = 0 to first - 1\na = balls[first] : b = balls[second]")
        .enter("b.pos = a.pos + rotate(setmag(a.vel - b.vel, a.radius + b.radius - 1), random(-1, 1))")
        .show(state)
        .enter("collide(a, b)")
        .show(state)
        .enter("next second\nnext first")
        .rows();
    assert_eq!(rows.len(), 24 * 23);
    let totals = |[m, ux, uy, n, vx, vy]: [f64; 6]| {
        [m * ux + n * vx, m * uy + n * vy, (m * (ux * ux + uy * uy) + n * (vx * vx + vy * vy)) / 2.0]
    };
    for impact in rows.chunks(2) {
        assert_ne!(impact[0], impact[1]);
        assert_near(totals(impact[1]), totals(impact[0]), 100.0 * PRINTED);
    }
}

#[test]
fn collisions_share_the_energy_out_and_lose_none() {
    let state = "item.mass, item.vel";
    let rows = Run::of("collisions").frames(1).show_each("balls", state).frames(300).show_each("balls", state).rows();
    let energies = Vec::from_iter(rows.iter().map(|[mass, vx, vy]| mass * (vx * vx + vy * vy) / 2.0));
    let (before, after) = energies.split_at(24);
    assert!(before.iter().zip(after).filter(|&(before, after)| (before - after).abs() > 0.01).count() > 20);
    assert_near([after.iter().sum()], [before.iter().sum()], 1000.0 * PRINTED);
}

#[test]
fn flocking_aligns_neighbours() {
    let state = "item.pos, item.vel";
    let rows = Run::of("flocking").frames(1).show_each("boids", state).frames(200).show_each("boids", state).rows();
    assert_eq!(rows.len(), 2 * 300);
    // The mean cosine of the angle between neighbours: 0 for chance, and 1 when all are parallel.
    let agreement = |boids: &[[f64; 4]]| {
        let pairs = boids.iter().enumerate().flat_map(|(index, a)| boids[..index].iter().map(move |b| (a, b)));
        let near = pairs.filter(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) < 35.0);
        let cosines = Vec::from_iter(near.map(|(a, b)| (a[3].atan2(a[2]) - b[3].atan2(b[2])).cos()));
        cosines.iter().sum::<f64>() / cosines.len() as f64
    };
    let (before, after) = (agreement(&rows[..300]), agreement(&rows[300..]));
    assert!(before < 0.2 && after > 0.5, "agreement went from {before} to {after}");
}

#[test]
fn flow_field_carries_its_particles() {
    let state = "item.vel, noise(item.pos.x * 0.004, item.pos.y * 0.004, 0.025)";
    let particles = Run::of("flow_field").frames(25).show_each("particles", state).rows();
    assert_eq!(particles.len(), 5000);
    for [vx, vy, noise] in particles {
        let angle = 2.0 * TAU * noise;
        assert_near([vx, vy], [1.5 * angle.cos(), 1.5 * angle.sin()], 0.5);
    }
}

#[test]
fn breakout_scores_and_can_be_lost_and_restarted() {
    let keys = ["0 keydown right", "10 keyup right", "170 keydown left", "1500 keydown space", "1502 keyup space"];
    let state = "paddle.centre.x, score, length(bricks), lives";
    let run = Run::of("breakout").events(&keys).frames(170).show(state);
    let rows = run.frames(1330).show(state).frames(2).show(state).rows();
    assert_eq!(rows[0], [370.0, 10.0, 49.0, 3.0]);
    let [paddle, score, bricks, lives] = rows[1];
    assert_eq!([paddle, score, lives], [45.0, 10.0 * (50.0 - bricks), 0.0]);
    assert_eq!(rows[2][1..], [0.0, 50.0, 3.0]);
}

#[test]
fn breakout_aims_the_ball_from_the_paddle() {
    let drop_on_the_right = "countdown = 0 : pos = {327, 330} : vel = {0, 5}";
    let rebound = Run::of("breakout").frames(1).enter(drop_on_the_right).frames(8).show("vel").rows()[0];
    let lean = (55.0f64 * 27.0 / 45.0).to_radians();
    assert_near(rebound, [5.0 * lean.sin(), -5.0 * lean.cos()], PRINTED);
}
